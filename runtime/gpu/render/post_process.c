#include "runtime/gpu/render/post_process.h"

#include <string.h>

#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/programs/programs.h"

/* The glow is halved until its shorter side is this small, so it reaches as far across a picture of any size. */
enum { COARSEST_SIDE = 16, MAX_LEVELS = 10 };
_Static_assert(MOTE_MAX_IMAGE_SIDE >> MAX_LEVELS <= COARSEST_SIDE, "the largest target needs more levels");

/* Every pass draws to one texture and samples others, which GL orders with no barrier. Their numbers are plain
 * uniforms, so there is no buffer to overwrite. */
struct MotePostProcessor {
    MoteGpu gpu;
    MoteProgram *shrink, *spread, *finish;
    MoteSurface result, levels[MAX_LEVELS];
    uint32_t level_count;
};

static void free_surface(MoteSurface *surface) {
    glDeleteFramebuffers(1, &surface->framebuffer);
    glDeleteTextures(1, &surface->color_texture);
}

static void destroy(MotePostProcessor *post_processor) {
    free_surface(&post_processor->result);
    for (uint32_t i = 0; i < post_processor->level_count; i++) free_surface(&post_processor->levels[i]);
    mote_program_release(&post_processor->gpu, post_processor->shrink);
    mote_program_release(&post_processor->gpu, post_processor->spread);
    mote_program_release(&post_processor->gpu, post_processor->finish);
    mote_programs_close(&post_processor->gpu);
    mote_gpu_close(&post_processor->gpu);
    free(post_processor);
}

static MoteStatus make_surface(MoteSurface *surface, int width, int height, GLenum format) {
    *surface = (MoteSurface){.width = width, .height = height, .color_format = format};
    mote_state_guard_set_errors_aside();
    glGenFramebuffers(1, &surface->framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
    surface->color_texture = mote_attach_texture(surface, GL_COLOR_ATTACHMENT0, format);
    return mote_gpu_check_allocation(sizeof(vec4) * (size_t)width * (size_t)height);
}

/* OpenGL ES need not filter 32-bit floats. */
static MoteStatus make_level(MoteSurface *level, int width, int height) {
    MOTE_TRY(make_surface(level, width, height, mote_state_guard_features()->is_es ? GL_RGBA16F : GL_RGBA32F));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return MOTE_OK;
}

static MoteStatus equip(MotePostProcessor *post_processor, int width, int height) {
    MOTE_TRY(mote_gpu_open(&post_processor->gpu, MOTE_BACKEND_AUTO));
    MOTE_TRY(make_surface(&post_processor->result, width, height, GL_RGBA32F));
    do {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        MOTE_TRY(make_level(&post_processor->levels[post_processor->level_count++], width, height));
    } while (MOTE_MIN(width, height) > COARSEST_SIDE);
    return MOTE_OK;
}

static MoteStatus need_post_processor(MoteTarget *target) {
    if (target->post_processor) return MOTE_OK;
    MotePostProcessor *made = calloc(1, sizeof *made);
    if (!made) return MOTE_FAIL_MEMORY();
    MoteStatus status = equip(made, target->surface.width, target->surface.height);
    if (status == MOTE_OK) {
        target->post_processor = made;
        target->destroy_post_processor = destroy;
    } else {
        destroy(made);
    }
    return status;
}

static MoteStatus need_program(MotePostProcessor *post_processor, const char *name, MoteProgram **program) {
    return mote_program_acquire(&post_processor->gpu, (MoteProgramDescription){.name = name, .fragment = name},
                                program);
}

static uint32_t bits_of(float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void bind_texture(GLenum unit, GLuint texture) { mote_bind_texture(unit, GL_TEXTURE_2D, texture); }

static void run_pass(const MoteSurface *from, const MoteSurface *to) {
    bind_texture(POST_PROCESS_UNIT_PICTURE, from->color_texture);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    mote_raster_set_viewport(0, 0, to->width, to->height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* Leaves in the first level the mean of the excess light, blurred at every scale. */
static MoteStatus scatter(MotePostProcessor *post_processor, const MoteSurface *picture, float exposure) {
    MOTE_TRY(need_program(post_processor, "post/shrink", &post_processor->shrink));
    MOTE_TRY(need_program(post_processor, "post/spread", &post_processor->spread));
    for (uint32_t i = 0; i < post_processor->level_count; i++) {
        mote_program_use(post_processor->shrink, (MoteWork){bits_of(exposure), i == 0, 0});
        run_pass(i == 0 ? picture : &post_processor->levels[i - 1], &post_processor->levels[i]);
    }
    mote_raster_set_blending(true);
    mote_raster_set_blend_equations(GL_FUNC_ADD, GL_FUNC_ADD);
    mote_raster_blend_by(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (uint32_t i = post_processor->level_count - 1; i > 0; i--) {
        mote_program_use(post_processor->spread, (MoteWork){post_processor->level_count - i, 0, 0});
        run_pass(&post_processor->levels[i], &post_processor->levels[i - 1]);
    }
    mote_raster_set_blending(false);
    return MOTE_OK;
}

static MoteStatus run_passes(MoteTarget *target, MotePostProcess post_process) {
    MOTE_TRY(need_post_processor(target));
    MotePostProcessor *post_processor = target->post_processor;
    MOTE_TRY(need_program(post_processor, "post/finish", &post_processor->finish));
    mote_bind_vertex_array(post_processor->gpu.vertex_array);
    mote_raster_prepare();
    mote_raster_set_zero_to_one(false);
    mote_raster_set_blending(false);
    if (post_process.bloom > 0) MOTE_TRY(scatter(post_processor, &target->surface, post_process.exposure));
    bind_texture(POST_PROCESS_UNIT_GLOW, post_processor->levels[0].color_texture);
    mote_program_use(post_processor->finish,
                     (MoteWork){bits_of(post_process.exposure), bits_of(post_process.bloom), post_process.tone_map});
    run_pass(&target->surface, &post_processor->result);
    return MOTE_OK;
}

MoteStatus mote_target_post_process(MoteTarget *target, MotePostProcess post_process, const MoteSurface **processed) {
    MOTE_TRY(mote_context_enter(&target->context));
    *processed = &target->surface;
    if (post_process.exposure == 1 && post_process.bloom == 0 && post_process.tone_map == TONE_MAP_NONE) return MOTE_OK;
    if (target->surface.gamma_space) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT,
                         "bloom, exposure and tone_map need a target of \"rgba32f\" or \"rgba16f\", not \"rgba8\"");
    }

    MoteStatus status = run_passes(target, post_process);
    bind_texture(POST_PROCESS_UNIT_GLOW, 0);
    bind_texture(POST_PROCESS_UNIT_PICTURE, 0);
    if (status == MOTE_OK) *processed = &target->post_processor->result;
    return status;
}
