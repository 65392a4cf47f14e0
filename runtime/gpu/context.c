#include "runtime/gpu/context.h"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "runtime/array.h"
#include "runtime/gpu/layout.h"

enum { MAX_DEVICES = 16, VERTEX_BLOCKS = 5 };

static struct {
    EGLDisplay display;
    EGLContext context;
} offscreen;

static MoteGarbage *discarded;

/* GLX is looked up and not linked, so that a machine with no X libraries can run mote. */
static void *current_glx_context(void) {
    static void *(*get_current)(void);
    if (!get_current) {
        void *library = dlopen("libGLX.so.0", RTLD_LAZY | RTLD_NOLOAD);
        if (library) *(void **)&get_current = dlsym(library, "glXGetCurrentContext");
    }
    return get_current ? get_current() : NULL;
}

static void *current_context(void) {
    void *context = eglGetCurrentContext();
    return context ? context : current_glx_context();
}

static EGLContext create_context(EGLDisplay display, EGLint major, EGLint minor) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor, EGL_NONE};
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
}

/* A driver that is too old still gives a context, so that the error can name it and its version. */
static bool open_offscreen_on(EGLDisplay display) {
    if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return false;
    offscreen.display = display;
    offscreen.context = create_context(display, 4, 3);
    if (!offscreen.context) offscreen.context = create_context(display, 1, 0);
    return offscreen.context != NULL;
}

/* EGL lists hardware before software. */
static bool open_offscreen(void) {
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (query_devices && !query_devices(MAX_DEVICES, devices, &count)) count = 0;
    for (EGLint i = 0; i < count; i++) {
        if (open_offscreen_on(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))) return true;
    }
    return open_offscreen_on(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
}

static bool enter_offscreen(void) {
    return eglBindAPI(EGL_OPENGL_API) &&
           eglMakeCurrent(offscreen.display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen.context);
}

static int integer_limit(GLenum name) {
    GLint values[4] = {0};
    glGetIntegerv(name, values);
    return values[0];
}

static bool names_any(const char *renderer, const char *const *names) {
    for (; *names; names++) {
        if (strstr(renderer, *names)) return true;
    }
    return false;
}

/* A GPU that does not report its memory most often shares the machine's. */
static uint64_t memory_bytes(bool software) {
    int kibibytes = 0;
    if (!software && GLAD_GL_NVX_gpu_memory_info) kibibytes = integer_limit(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX);
    if (kibibytes > 0) return (uint64_t)kibibytes * 1024 / 10 * 9;
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 4;
}

/* Where atomics stop beating the rasteriser depends on how much raster hardware there is. `mote bench splat-limit`
 * measures it, and a world's `splat_limit` overrides this. */
static float default_splat_limit(const MoteContext *context) {
    static const char *const few_raster_units[] = {"H100", "H200", "H800", "GH200", "B200", NULL};
    if (context->software) return NARROW_PIXELS;
    return names_any(context->renderer, few_raster_units) ? 128.0F : 8.0F;
}

MoteStatus mote_context_open(MoteContext *context) {
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader", NULL};
    if (!current_context() && !((offscreen.context || open_offscreen()) && enter_offscreen())) {
        return MOTE_FAIL(MOTE_NO_OPENGL, "mote needs OpenGL 4.3, and no driver here gives a context "
                                         "(without a GPU, install libegl-mesa0 and libgl1-mesa-dri)");
    }
    int version = gladLoadGL((GLADloadfunc)eglGetProcAddress);
    if (!version) return MOTE_FAIL(MOTE_NO_OPENGL, "mote needs OpenGL 4.3, and cannot load this driver's functions");

    *context = (MoteContext){.handle = current_context()};
    (void)snprintf(context->renderer, sizeof context->renderer, "%s", (const char *)glGetString(GL_RENDERER));
    if (version < GLAD_MAKE_VERSION(4, 3)) {
        return MOTE_FAIL(MOTE_NO_OPENGL, "mote needs OpenGL 4.3, but %s gives %d.%d", context->renderer,
                         GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    }
    if (integer_limit(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) < VERTEX_BLOCKS) {
        return MOTE_FAIL(MOTE_NO_OPENGL, "mote needs %d storage blocks in a vertex shader, but %s gives %d",
                         VERTEX_BLOCKS, context->renderer, integer_limit(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS));
    }

    GLint64 block_bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    context->block_bytes = (uint64_t)block_bytes;
    context->light_bytes =
        MOTE_MIN(context->block_bytes, (uint64_t)integer_limit(GL_MAX_TEXTURE_BUFFER_SIZE) * sizeof(uint32_t));
    context->software = names_any(context->renderer, software);
    context->memory_bytes = memory_bytes(context->software);
    context->texture_size = integer_limit(GL_MAX_TEXTURE_SIZE);
    context->texture_layers = integer_limit(GL_MAX_ARRAY_TEXTURE_LAYERS);
    context->splat_limit = default_splat_limit(context);
    mote_context_collect();
    return MOTE_OK;
}

MoteStatus mote_context_enter(const MoteContext *context) {
    if (current_context() == context->handle) return MOTE_OK;
    if (context->handle == offscreen.context && enter_offscreen()) return MOTE_OK;
    return MOTE_FAIL(MOTE_NO_OPENGL, "the OpenGL context that this was made under is not current");
}

void mote_context_discard(MoteGarbage *garbage) {
    garbage->next = discarded;
    discarded = garbage;
}

void mote_context_collect(void) {
    if (!discarded) return;
    void *current = current_context();
    for (MoteGarbage **link = &discarded; *link;) {
        MoteGarbage *garbage = *link;
        if (garbage->context != current) {
            link = &garbage->next;
            continue;
        }
        *link = garbage->next;
        garbage->destroy(garbage->object);
    }
}
