#include "runtime/gpu/gl/context.h"

#include <stdio.h>
#include <string.h>

#include "runtime/base/array.h"
#include "runtime/gpu/gl/driver/backend.h"
#include "runtime/gpu/gl/deferred_delete.h"
#include "runtime/gpu/gl/driver/loader.h"
#include "runtime/gpu/gl/host_state.h"
#include "runtime/gpu/gl/layout.h"
#include "runtime/gpu/gl/reset.h"
#include "runtime/os/gl_context.h"
#include "runtime/os/process.h"

static const MoteLoader OWN_LOADER = {mote_os_gl_function, NULL};

/* The one that the host last gave. */
static MoteLoader given;

/* Its address is the handle of any context that neither EGL nor GLX knows. */
static char foreign;

/* It has no handle between calls. */
static _Thread_local MoteContext entered;

static uint64_t last_serial;

const MoteContext *mote_context_entered(void) { return &entered; }

uint64_t mote_context_last_serial(void) { return last_serial; }

void mote_context_set_loader(MoteLoadFunction *load, void *user) { given = (MoteLoader){load, user}; }

bool mote_context_load_own(void) { return mote_loader_load(OWN_LOADER, &(MoteFunctions){0}, &(MoteFeatures){0}); }

static bool names_any(const char *renderer, const char *const *names) {
    for (; *names; names++) {
        if (strstr(renderer, *names)) return true;
    }
    return false;
}

static uint64_t usable_bytes(GLenum name) {
    int kibibytes = mote_gl_integer(name);
    return kibibytes > 0 ? (uint64_t)kibibytes * 1024 / 10 * 9 : 0;
}

/* A GPU that does not report its memory most often shares the machine's. So do AMD's integrated ones, whose dedicated
 * memory is only what the BIOS has set aside. Their total includes what the driver may borrow from the machine. */
static uint64_t memory_bytes(const MoteContext *context) {
    uint64_t shared = mote_physical_memory_bytes() / 4;
    if (context->software || context->features.is_es || !GLAD_GL_NVX_gpu_memory_info) return shared;
    uint64_t dedicated = usable_bytes(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX);
    uint64_t borrowed = MOTE_MIN(usable_bytes(GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX), shared);
    return dedicated > 0 ? MOTE_MAX(dedicated, borrowed) : shared;
}

/* Where atomics stop beating the rasteriser depends on how much raster hardware there is. `mote bench splat-limit`
 * measures it, and a world's `splat_limit` overrides this. */
static float default_splat_limit(const MoteContext *context) {
    static const char *const few_raster_units[] = {"H100", "H200", "H800", "GH200", "B200", NULL};
    if (context->software) return NARROW_PIXELS;
    return names_any(context->renderer, few_raster_units) ? 128.0F : 8.0F;
}

/* A driver need not use its threads until it is asked to, so a host's is asked for as many as it already allows. WebGL
 * has no such call. */
static bool start_compiler_threads(bool is_hosts) {
    if (!glMaxShaderCompilerThreadsKHR) return GLAD_GL_KHR_parallel_shader_compile;
    glMaxShaderCompilerThreadsKHR(is_hosts ? (GLuint)mote_gl_integer(GL_MAX_SHADER_COMPILER_THREADS_KHR) : UINT32_MAX);
    return true;
}

/* On ES, glad's flags for the extensions of desktop OpenGL are those of some earlier context. */
static void learn_features(MoteFeatures *features) {
    features->has_clip_control = glClipControl != NULL;
    features->has_depth_clamp = !features->is_es || GLAD_GL_EXT_depth_clamp;
    features->most_draw_buffers = mote_gl_integer(GL_MAX_DRAW_BUFFERS);
    if (features->is_es) return;
    features->is_compatible = mote_gl_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    features->has_query_buffers = GLAD_GL_ARB_query_buffer_object;
    features->has_depth_bounds = GLAD_GL_EXT_depth_bounds_test;
    features->has_direct_access = GLAD_GL_ARB_direct_state_access;
    features->viewports = glViewportIndexedfv ? mote_gl_integer(GL_MAX_VIEWPORTS) : 0;
}

/* Loads the current context's functions, and fails unless it has all that the back end needs. */
static MoteStatus check_driver(MoteLoader loader, MoteContext *context) {
    if (!mote_loader_load(loader, &context->functions, &context->features))
        return MOTE_FAIL(MOTE_NO_OPENGL, "mote cannot load this OpenGL driver's functions");
    return mote_backend_choose(&context->features, &context->backend);
}

typedef struct Search {
    MoteBackend backend;
    bool has_tried;
} Search;

static bool will_do(void *user) {
    Search *search = user;
    search->has_tried = true;
    return check_driver(OWN_LOADER, &(MoteContext){.backend = search->backend}) == MOTE_OK;
}

/* An offscreen context that has been lost is replaced. */
static MoteStatus find_or_make_context(MoteBackend backend, void **handle) {
    *handle = mote_os_current_context();
    if (*handle && *handle != mote_os_offscreen_context()) return MOTE_OK;
    if (!*handle && mote_loader_reaches_a_context(given)) {
        *handle = &foreign;
        return MOTE_OK;
    }
    *handle = mote_os_offscreen_context();
    Search search = {backend};
    bool is_sound = *handle && mote_reset_status(&(MoteContext){.handle = *handle}) == MOTE_OK;
    if (is_sound ? mote_os_enter_offscreen(*handle) : mote_os_make_offscreen(will_do, &search)) {
        *handle = mote_os_offscreen_context();
        return MOTE_OK;
    }
    /* The last driver that was tried has said what it lacks. */
    if (search.has_tried) return MOTE_NO_OPENGL;
    return MOTE_FAIL(MOTE_NO_OPENGL, "mote needs OpenGL 3.3 or OpenGL ES 3.0, and no driver here gives a context (%s)",
                     mote_os_driver_advice());
}

static void learn_compute_limits(MoteContext *context) {
    GLint64 block_bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    context->block_bytes = (uint64_t)block_bytes;
    context->accumulator_bytes =
        MOTE_MIN(context->block_bytes, (uint64_t)mote_gl_integer(GL_MAX_TEXTURE_BUFFER_SIZE) * sizeof(uint32_t));
    context->packs_accumulators = GLAD_GL_NV_shader_atomic_int64 && GLAD_GL_NV_gpu_shader5;
    context->splat_limit = default_splat_limit(context);
}

MoteStatus mote_context_open(MoteContext *context, MoteBackend backend) {
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader", NULL};
    if (entered.handle) {
        *context = entered;
        return MOTE_OK;
    }
    MOTE_TRY(mote_backend_apply_environment(&backend));
    MoteContext opened = {.backend = backend};
    MOTE_TRY(find_or_make_context(backend, &opened.handle));
    opened.features.is_hosts = opened.handle != mote_os_offscreen_context();
    MOTE_TRY(check_driver(given.load && opened.features.is_hosts ? given : OWN_LOADER, &opened));
    *context = opened;
    context->serial = ++last_serial;
    (void)snprintf(context->renderer, sizeof context->renderer, "%s", (const char *)glGetString(GL_RENDERER));

    learn_features(&context->features);
    context->software = names_any(context->renderer, software);
    context->reports_resets = mote_reset_is_reported();
    context->compiles_at_first_use = !context->features.is_es && GLAD_GL_NV_gpu_shader5;
    context->compiles_in_background = start_compiler_threads(context->features.is_hosts);
    context->memory_bytes = memory_bytes(context);
    context->texture_size = mote_gl_integer(GL_MAX_TEXTURE_SIZE);
    context->texture_layers = mote_gl_integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
    context->draw_buffers = context->features.is_es ? 4 : 8;
    if (context->backend == MOTE_BACKEND_COMPUTE) {
        learn_compute_limits(context);
    } else {
        context->block_bytes = (uint64_t)MOTE_STORAGE_WIDTH * (uint64_t)context->texture_size * sizeof(uint32_t[4]);
    }
    return mote_context_enter(context);
}

static bool make_current(const MoteContext *context) {
    if (context->handle == &foreign || context->handle == mote_os_current_context()) return true;
    return !context->features.is_hosts && mote_os_enter_offscreen(context->handle);
}

MoteStatus mote_context_enter(const MoteContext *context) {
    MOTE_TRY(mote_reset_status(context));
    return mote_context_enter_to_free(context);
}

static void begin(const MoteContext *context) {
    mote_loader_select(context->functions, context->backend);
    entered = *context;
    mote_state_guard_begin(&context->features);
}

/* Each has a state guard of its own, since it may be of another back end. */
static void run_deferred_deletes(const void *current) {
    for (MoteDeferredDelete *due; (due = mote_deferred_delete_take(current));) {
        begin(due->context);
        due->destroy(due->object);
        entered.handle = NULL;
        mote_state_guard_end();
    }
}

MoteStatus mote_context_enter_to_free(const MoteContext *context) {
    if (!make_current(context))
        return MOTE_FAIL(MOTE_NO_OPENGL, "the OpenGL context that this was made under is not current");
    if (!entered.handle) run_deferred_deletes(context->handle);
    begin(context);
    return MOTE_OK;
}

void mote_context_leave(void) {
    entered.handle = NULL;
    mote_state_guard_end();
    mote_os_leave_offscreen();
}

void mote_context_collect(void) {
    void *current = mote_os_current_context();
    if (current && !entered.handle) run_deferred_deletes(current);
}
