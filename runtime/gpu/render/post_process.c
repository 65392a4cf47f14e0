#include "runtime/gpu/render/post_process.h"

#include <string.h>

#include "runtime/gpu/programs/programs.h"
#include "runtime/gpu/gl/raster.h"

/* The glow is halved until its shorter side is this small, so it reaches as far across a picture of any size. */
enum { COARSEST_SIDE = 16, MAX_LEVELS = 10 };
_Static_assert(MOTE_MAX_IMAGE_SIDE >> MAX_LEVELS <= COARSEST_SIDE, "the largest target needs more levels");

/* Every pass draws to one texture and samples others, which GL orders with no barrier. Their numbers are plain
 * uniforms, so there is no buffer to overwrite. */
struct MoteGrader {
    MoteGpu gpu;
    MoteProgram *shrink, *spread, *finish;
    MoteSurface result, levels[MAX_LEVELS];
    uint32_t level_count;
};

static void free_surface(MoteSurface *surface) {
    glDeleteFramebuffers(1, &surface->framebuffer);
    glDeleteTextures(1, &surface->color_texture);
}

static void destroy(MoteGrader *grader) {
    free_surface(&grader->result);
    for (uint32_t i = 0; i < grader->level_count; i++) free_surface(&grader->levels[i]);
    mote_programs_clear(&grader->gpu);
    mote_gpu_close(&grader->gpu);
    free(grader);
}

static MoteStatus make_surface(MoteSurface *surface, int width, int height) {
    *surface = (MoteSurface){.width = width, .height = height, .color_format = GL_RGBA32F};
    mote_loan_set_errors_aside();
    glGenFramebuffers(1, &surface->framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
    surface->color_texture = mote_attach_texture(surface, GL_COLOR_ATTACHMENT0, surface->color_format);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return mote_gpu_check_allocation(sizeof(vec4) * (size_t)width * (size_t)height);
}

static MoteStatus equip(MoteGrader *grader, int width, int height) {
    MOTE_TRY(mote_gpu_open(&grader->gpu));
    MOTE_TRY(make_surface(&grader->result, width, height));
    do {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        MOTE_TRY(make_surface(&grader->levels[grader->level_count++], width, height));
    } while (MOTE_MIN(width, height) > COARSEST_SIDE);
    return MOTE_OK;
}

static MoteStatus need_grader(MoteTarget *target) {
    if (target->grader) return MOTE_OK;
    MoteGrader *made = calloc(1, sizeof *made);
    if (!made) return MOTE_FAIL_MEMORY();
    MoteStatus status = equip(made, target->surface.width, target->surface.height);
    if (status == MOTE_OK) {
        target->grader = made;
        target->destroy_grader = destroy;
    } else {
        destroy(made);
    }
    return status;
}

static MoteStatus need_program(MoteGrader *grader, const char *name, MoteProgram **program) {
    return mote_program_acquire(&grader->gpu, (MoteProgramRecipe){.name = name, .draws = true}, program);
}

static uint32_t bits_of(float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void bind_texture(GLenum unit, GLuint texture) { mote_bind_texture(unit, GL_TEXTURE_2D, texture); }

static void run_pass(const MoteSurface *from, const MoteSurface *to) {
    bind_texture(GRADE_UNIT_PICTURE, from->color_texture);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    mote_raster_set_viewport(0, 0, to->width, to->height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* Leaves in the first level the mean of the excess light, blurred at every scale. */
static MoteStatus scatter(MoteGrader *grader, const MoteSurface *picture, float exposure) {
    MOTE_TRY(need_program(grader, "post/shrink", &grader->shrink));
    MOTE_TRY(need_program(grader, "post/spread", &grader->spread));
    for (uint32_t i = 0; i < grader->level_count; i++) {
        mote_program_use(grader->shrink, bits_of(exposure), i == 0, 0);
        run_pass(i == 0 ? picture : &grader->levels[i - 1], &grader->levels[i]);
    }
    glEnablei(GL_BLEND, 0);
    glBlendEquationi(0, GL_FUNC_ADD);
    glBlendFunci(0, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (uint32_t i = grader->level_count - 1; i > 0; i--) {
        mote_program_use(grader->spread, grader->level_count - i, 0, 0);
        run_pass(&grader->levels[i], &grader->levels[i - 1]);
    }
    glDisablei(GL_BLEND, 0);
    return MOTE_OK;
}

static MoteStatus run_passes(MoteTarget *target, MoteGrade grade) {
    MOTE_TRY(need_grader(target));
    MoteGrader *grader = target->grader;
    MOTE_TRY(need_program(grader, "post/finish", &grader->finish));
    mote_bind_vertex_array(grader->gpu.vertex_array);
    mote_raster_borrow();
    mote_raster_set_zero_to_one(false);
    glDisablei(GL_BLEND, 0);
    if (grade.bloom > 0) MOTE_TRY(scatter(grader, &target->surface, grade.exposure));
    bind_texture(GRADE_UNIT_GLOW, grader->levels[0].color_texture);
    mote_program_use(grader->finish, bits_of(grade.exposure), bits_of(grade.bloom), grade.tone_map);
    run_pass(&target->surface, &grader->result);
    return MOTE_OK;
}

MoteStatus mote_target_grade(MoteTarget *target, MoteGrade grade, const MoteSurface **graded) {
    MOTE_TRY(mote_context_enter(&target->context));
    *graded = &target->surface;
    if (grade.exposure == 1 && grade.bloom == 0 && grade.tone_map == TONE_MAP_NONE) return MOTE_OK;
    if (target->surface.plain) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT,
                         "bloom, exposure and tone_map need a target of \"rgba32f\" or \"rgba16f\", not \"rgba8\"");
    }

    MoteStatus status = run_passes(target, grade);
    bind_texture(GRADE_UNIT_GLOW, 0);
    bind_texture(GRADE_UNIT_PICTURE, 0);
    if (status == MOTE_OK) *graded = &target->grader->result;
    return status;
}
