#include "runtime/gpu/render/reduced.h"

#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/gpu/render/tiles.h"
#include "shaders/layout/draw_list.glsl"

enum { DEPTH_BYTES = 4 + 4, OBJECTS = 5, PATIENT_UPDATES = 60 };

/* The depth is there twice: in a buffer to test against, and as the surface's `depth_texture`, for shaders to read. */
struct MoteReduced {
    MoteSurface surface;
    GLuint depth_framebuffer, depth_buffer;
    MoteDepthCopy *full_depth; /* for a surface whose own cannot be sampled */
    uint32_t idle_updates;
};

static size_t bytes_of(const MoteSurface *surface) {
    GLenum format = surface->color_format;
    size_t pixel_bytes = DEPTH_BYTES + (format == GL_RGBA32F                          ? 16
                                        : format == GL_RGBA16F || format == GL_RGBA16 ? 8
                                                                                      : 4);
    return (size_t)surface->width * (size_t)surface->height * pixel_bytes;
}

void mote_reduced_free(MoteGpu *gpu) {
    MoteReduced *reduced = gpu->reduced;
    if (!reduced) return;
    glDeleteFramebuffers(2, (GLuint[]){reduced->surface.framebuffer, reduced->depth_framebuffer});
    glDeleteTextures(3,
                     (GLuint[]){reduced->surface.color_texture, reduced->surface.depth_texture, reduced->depth_buffer});
    mote_depth_free(gpu, &reduced->full_depth);
    gpu->bytes -= bytes_of(&reduced->surface);
    gpu->objects -= OBJECTS;
    free(reduced);
    gpu->reduced = NULL;
}

void mote_reduced_trim(MoteGpu *gpu) {
    if (gpu->reduced && gpu->reduced->idle_updates++ > PATIENT_UPDATES) mote_reduced_free(gpu);
}

static MoteStatus make_surface(MoteGpu *gpu, MoteSurface wanted) {
    MOTE_TRY(mote_gpu_afford(gpu, (double)bytes_of(&wanted)));
    MoteReduced *reduced = gpu->reduced = malloc(sizeof *reduced);
    if (!reduced) return MOTE_FAIL_MEMORY();
    *reduced = (MoteReduced){.surface = wanted};
    MoteSurface *surface = &reduced->surface;
    gpu->bytes += bytes_of(surface);
    gpu->objects += OBJECTS;

    mote_state_guard_set_errors_aside();
    glGenFramebuffers(1, &reduced->depth_framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, reduced->depth_framebuffer);
    surface->depth_texture = mote_attach_texture(surface, GL_COLOR_ATTACHMENT0, GL_R32F);
    reduced->depth_buffer = mote_attach_texture(surface, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    glGenFramebuffers(1, &surface->framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
    surface->color_texture = mote_attach_texture(surface, GL_COLOR_ATTACHMENT0, surface->color_format);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, reduced->depth_buffer, 0);
    MoteStatus status = mote_gpu_check_allocation(bytes_of(surface));
    if (status != MOTE_OK) mote_reduced_free(gpu);
    return status;
}

/* It blends as the full one would: it clamps if that does, and is as precise. OpenGL ES has no 16-bit fractions. */
static MoteSurface smaller(const MoteSurface *full, float resolution) {
    GLenum floats = full->color_format == GL_RGBA32F ? GL_RGBA32F : GL_RGBA16F;
    GLenum bytes = full->gamma_space ? GL_RGBA8 : GL_SRGB8_ALPHA8;
    GLenum fractions = mote_state_guard_features()->is_es ? bytes : GL_RGBA16;
    return (MoteSurface){.width = (int)ceilf((float)full->width * resolution),
                         .height = (int)ceilf((float)full->height * resolution),
                         .color_format = full->clamps ? fractions : floats,
                         .clamps = full->clamps};
}

static MoteStatus need_surface(MoteRenderContext *render) {
    MoteGpu *gpu = render->gpu;
    MoteSurface wanted = smaller(render->surface, render->resolution);
    const MoteSurface *last = gpu->reduced ? &gpu->reduced->surface : &wanted;
    if (last->width != wanted.width || last->height != wanted.height || last->color_format != wanted.color_format)
        mote_reduced_free(gpu);
    MoteStatus status = gpu->reduced ? MOTE_OK : make_surface(gpu, wanted);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, render->surface->framebuffer);
    return status;
}

/* WebGL refuses to sample a texture that is attached to what is drawn into, even if nothing writes to it. */
static bool needs_depth_copy(const MoteSurface *full) {
    return !full->depth_texture || mote_state_guard_features()->is_es;
}

/* Binds the full surface's depth, or the copy of it, and gives the corner of the viewport in that. */
static MoteWork bind_full_depth(MoteRenderContext *render, const MoteSurface *full) {
    bool is_copy = needs_depth_copy(full);
    mote_depth_bind_texture(render,
                            is_copy ? mote_depth_texture(render->gpu->reduced->full_depth) : full->depth_texture);
    return is_copy ? (MoteWork){0} : (MoteWork){(uint32_t)full->x, (uint32_t)full->y};
}

static MoteStatus draw_cover(MoteGpu *gpu, MoteKernel kernel, MoteWork work) {
    MOTE_TRY(mote_kernel_use(gpu, kernel, work));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    gpu->draws++;
    return MOTE_OK;
}

static MoteStatus shrink_depth(MoteRenderContext *render) {
    const MoteReduced *reduced = render->gpu->reduced;
    MoteWork work = bind_full_depth(render, render->surface);
    work.z = (uint32_t)(1 / render->resolution);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, reduced->depth_framebuffer);
    mote_raster_set_viewport(0, 0, reduced->surface.width, reduced->surface.height);
    mote_raster_set_blending(false);
    glDepthFunc(GL_ALWAYS);
    glDepthMask(GL_TRUE);
    return draw_cover(render->gpu, MOTE_KERNEL_SHRINK_DEPTH, work);
}

MoteStatus mote_render_reduce(MoteRenderContext *render) {
    MoteSurface *full = render->surface;
    MOTE_TRY(mote_render_resolve(render));
    MOTE_TRY(need_surface(render));
    MoteReduced *reduced = render->gpu->reduced;
    reduced->idle_updates = 0;
    if (full->has_depth && needs_depth_copy(full)) MOTE_TRY(mote_depth_keep(render, &reduced->full_depth));
    if (full->has_depth && needs_depth_copy(full) && !reduced->full_depth) return MOTE_OK;
    if (full->has_depth) MOTE_TRY(shrink_depth(render));

    reduced->surface.has_depth = full->has_depth;
    reduced->surface.gamma_space = full->gamma_space;
    render->full_surface = full;
    render->full_view = render->view;
    render->surface = &reduced->surface;
    render->view.resolution = render->resolution;
    render->view.pixels_per_unit[0] *= (float)reduced->surface.width / (float)full->width;
    render->view.pixels_per_unit[1] *= (float)reduced->surface.height / (float)full->height;
    render->view.has_depth_copy = full->has_depth;
    MOTE_TRY(mote_render_begin(render));
    mote_bind_texture(UNIT_DEPTH_COPY, GL_TEXTURE_2D, reduced->surface.depth_texture);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    return MOTE_OK;
}

static MoteStatus enlarge_by_raster(MoteRenderContext *render, MoteWork work) {
    glDisable(GL_DEPTH_TEST);
    MOTE_TRY(draw_cover(render->gpu, MOTE_KERNEL_ENLARGE, work));
    if (render->view.depth_test) glEnable(GL_DEPTH_TEST);
    return MOTE_OK;
}

static MoteStatus enlarge_by_compute(MoteRenderContext *render, MoteWork work) {
    MOTE_TRY(mote_kernel_use(render->gpu, MOTE_KERNEL_ENLARGE_TEXTURE, work));
    mote_render_dispatch_on_surface(render, TILE_SIDE, TILE_SIDE);
    return MOTE_OK;
}

MoteStatus mote_render_enlarge(MoteRenderContext *render) {
    if (!render->full_surface) return MOTE_OK;
    MOTE_TRY(mote_render_resolve(render));
    GLuint picture = render->surface->color_texture;
    render->surface = render->full_surface;
    render->view = render->full_view;
    render->full_surface = NULL;
    MOTE_TRY(mote_render_begin(render));

    mote_bind_texture(UNIT_REDUCED, GL_TEXTURE_2D, picture);
    MoteWork work = render->view.depth_test ? bind_full_depth(render, render->surface) : (MoteWork){0};
    MOTE_TRY(mote_render_takes_tiles(render) ? enlarge_by_compute(render, work) : enlarge_by_raster(render, work));
    mote_bind_texture(UNIT_REDUCED, GL_TEXTURE_2D, 0);
    mote_render_bind_depth_copy(render);
    return MOTE_OK;
}
