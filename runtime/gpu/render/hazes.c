#include "runtime/gpu/render/hazes.h"

#include "runtime/gpu/gl/host_surface.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/render/surface_copy.h"
#include "runtime/gpu/render/tiles.h"
#include "shaders/layout/draw_list.glsl"

enum { SHIFT_BYTES = 8, OBJECTS = 4, PATIENT_UPDATES = 60 };

typedef struct Format {
    GLenum internal;
    int red_bits;
    bool floats, has_alpha, is_srgb;
    size_t pixel_bytes;
} Format;

/* A multisampled picture is only copied to an equal format. The first stands in for any that is not here. */
static const Format FORMATS[] = {
    {GL_RGBA16F, 16, true, true, false, 8},     {GL_RGB16F, 16, true, false, false, 8},
    {GL_RGBA32F, 32, true, true, false, 16},    {GL_R11F_G11F_B10F, 11, true, false, false, 4},
    {GL_RGBA8, 8, false, true, false, 4},       {GL_RGB8, 8, false, false, false, 4},
    {GL_SRGB8_ALPHA8, 8, false, true, true, 4}, {GL_SRGB8, 8, false, false, true, 4},
    {GL_RGB10_A2, 10, false, true, false, 4},   {GL_RGBA16, 16, false, true, false, 8},
};

struct MoteHazeSurfaces {
    MoteSurface shifts, copy;
    const Format *format; /* of the copy */
    uint32_t idle_updates;
    bool has_clear_shifts; /* the last draw cleared them as it read them */
};

static size_t bytes_of(const MoteSurface *surface, const Format *format) {
    return (size_t)surface->width * (size_t)surface->height * (SHIFT_BYTES + format->pixel_bytes);
}

void mote_haze_surfaces_free(MoteGpu *gpu) {
    MoteHazeSurfaces *surfaces = gpu->haze_surfaces;
    if (!surfaces) return;
    glDeleteFramebuffers(2, (GLuint[]){surfaces->shifts.framebuffer, surfaces->copy.framebuffer});
    glDeleteTextures(2, (GLuint[]){surfaces->shifts.color_texture, surfaces->copy.color_texture});
    gpu->bytes -= bytes_of(&surfaces->copy, surfaces->format);
    gpu->objects -= OBJECTS;
    free(surfaces);
    gpu->haze_surfaces = NULL;
}

void mote_haze_surfaces_trim(MoteGpu *gpu) {
    if (gpu->haze_surfaces && gpu->haze_surfaces->idle_updates++ > PATIENT_UPDATES) mote_haze_surfaces_free(gpu);
}

/* The surface must be bound. */
static const Format *format_of(const MoteSurface *surface) {
    GLenum color = mote_color_attachment();
    int red_bits = mote_attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    bool floats = mote_attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    bool has_alpha = mote_attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    bool is_srgb =
        !surface->gamma_space && mote_attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    for (const Format *format = FORMATS; format < FORMATS + MOTE_COUNT(FORMATS); format++) {
        if (format->red_bits == red_bits && format->floats == floats && format->has_alpha == has_alpha &&
            format->is_srgb == is_srgb)
            return format;
    }
    return FORMATS;
}

/* It is cleared, since a host's viewport may reach past its framebuffer, and a copy leaves that part alone. */
static MoteSurface new_surface(const MoteSurface *picture, GLenum format) {
    MoteSurface surface = {.width = picture->width, .height = picture->height, .color_format = format};
    glGenFramebuffers(1, &surface.framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, surface.framebuffer);
    surface.color_texture = mote_attach_texture(&surface, GL_COLOR_ATTACHMENT0, format);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    return surface;
}

static MoteStatus need_surfaces(MoteGpu *gpu, const MoteSurface *picture) {
    const Format *format = format_of(picture);
    const MoteHazeSurfaces *last = gpu->haze_surfaces;
    if (last && last->format == format && last->copy.width == picture->width && last->copy.height == picture->height)
        return MOTE_OK;
    mote_haze_surfaces_free(gpu);
    size_t bytes = bytes_of(picture, format);
    MOTE_TRY(mote_gpu_afford(gpu, (double)bytes));
    MoteHazeSurfaces *surfaces = gpu->haze_surfaces = malloc(sizeof *surfaces);
    if (!surfaces) return MOTE_FAIL_MEMORY();
    gpu->bytes += bytes;
    gpu->objects += OBJECTS;

    mote_state_guard_set_errors_aside();
    *surfaces = (MoteHazeSurfaces){new_surface(picture, GL_RGBA16F), new_surface(picture, format->internal), format};
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, picture->framebuffer);
    MoteStatus status = mote_gpu_check_allocation(bytes);
    if (status != MOTE_OK) mote_haze_surfaces_free(gpu);
    return status;
}

MoteStatus mote_render_begin_hazes(MoteRenderContext *render) {
    static const float NO_SHIFT[4] = {0, 0, 0, NO_HAZE};
    if (render->view.takes_shifts) return MOTE_OK;
    MOTE_TRY(mote_render_resolve(render));
    MOTE_TRY(mote_render_lend_depth(render));
    MOTE_TRY(need_surfaces(render->gpu, render->surface));
    MoteHazeSurfaces *surfaces = render->gpu->haze_surfaces;
    surfaces->idle_updates = 0;
    const MoteSurface *copy = &surfaces->copy;
    mote_surface_copy_colors(render->surface,
                             (MoteCopyTarget){copy->framebuffer, copy->color_texture, copy->color_format});

    render->full_surface = render->surface;
    render->full_view = render->view;
    render->surface = &surfaces->shifts;
    render->view.takes_shifts = true;
    MOTE_TRY(mote_render_begin(render));
    if (!surfaces->has_clear_shifts) glClearBufferfv(GL_COLOR, 0, NO_SHIFT);
    surfaces->has_clear_shifts = false;
    return MOTE_OK;
}

static MoteStatus distort_by_raster(MoteRenderContext *render) {
    MOTE_TRY(mote_kernel_use(render->gpu, MOTE_KERNEL_DISTORT, (MoteWork){0}));
    glDisable(GL_DEPTH_TEST);
    mote_raster_set_blending(false);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    render->gpu->draws++;
    mote_raster_set_blending(true);
    if (render->view.depth_test) glEnable(GL_DEPTH_TEST);
    return MOTE_OK;
}

static MoteStatus distort_by_compute(MoteRenderContext *render) {
    MOTE_TRY(mote_kernel_use(render->gpu, MOTE_KERNEL_DISTORT_TEXTURE, (MoteWork){0}));
    mote_bind_image(1, render->gpu->haze_surfaces->shifts.color_texture, GL_RGBA16F);
    mote_render_dispatch_on_surface(render, TILE_SIDE, TILE_SIDE);
    render->gpu->haze_surfaces->has_clear_shifts = true;
    return MOTE_OK;
}

MoteStatus mote_render_end_hazes(MoteRenderContext *render) {
    if (!render->view.takes_shifts) return MOTE_OK;
    const MoteHazeSurfaces *surfaces = render->gpu->haze_surfaces;
    render->surface = render->full_surface;
    render->view = render->full_view;
    render->full_surface = NULL;
    MOTE_TRY(mote_render_begin(render));
    mote_bind_texture(UNIT_SHIFTS, GL_TEXTURE_2D, surfaces->shifts.color_texture);
    mote_bind_texture(UNIT_PICTURE_COPY, GL_TEXTURE_2D, surfaces->copy.color_texture);
    MOTE_TRY(mote_render_takes_tiles(render) ? distort_by_compute(render) : distort_by_raster(render));
    mote_bind_texture(UNIT_SHIFTS, GL_TEXTURE_2D, 0);
    return MOTE_OK;
}
