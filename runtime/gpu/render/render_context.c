#include "runtime/gpu/render/render_context.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/gl/storage/storage_texture.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/gpu/render/shadow_maps.h"
#include "runtime/gpu/render/tiles.h"

/* The light buffer is laid out in shaders/render/splats/accumulators.glsl. */
enum {
    BOUNDS_BYTES = BOUNDS_WORDS * sizeof(uint32_t),
    ACCUMULATOR_PIXEL_BYTES = 3 * sizeof(uint32_t),
    PACKED_PIXEL_BYTES = sizeof(uint64_t)
};

static MoteStatus send_view(MoteRenderContext *render) {
    return mote_stream_bind_uniforms(render->gpu, &render->view, sizeof render->view, UNIFORM_VIEW);
}

MoteStatus mote_render_set_depth_test(MoteRenderContext *render, bool test) {
    render->view.depth_test = test;
    (test ? glEnable : glDisable)(GL_DEPTH_TEST);
    return send_view(render);
}

/* Without glClipControl, a clip z that runs from 0 is stretched to run from -w, which gives the same depths. */
static void set_clip_range(MoteRenderContext *render) {
    MoteView *view = &render->view;
    if (view->least_z == 0 && !render->gpu->context.features.has_clip_control) {
        for (int i = 0; i < 4; i++) view->to_clip[i][2] = 2 * view->to_clip[i][2] - view->to_clip[i][3];
        view->least_z = -1;
    }
    mote_raster_set_zero_to_one(view->least_z == 0);
}

/* Writes the matrix's z row as a sum of its x row, its y row and the line of sight. A share that is only rounding is 0.
 */
static void find_depth_tilt(MoteView *view) {
    vec3 rows[3];
    for (int i = 0; i < 9; i++) rows[i / 3][i % 3] = view->to_clip[i % 3][i / 3];
    for (int axis = 0; axis < 2; axis++) {
        vec3 across;
        glm_vec3_cross(rows[1 - axis], view->forward, across);
        float share = glm_vec3_dot(rows[2], across);
        bool is_rounding = fabsf(share) <= 1e-5F * glm_vec3_norm(rows[2]) * glm_vec3_norm(across);
        view->depth_tilt[axis] = is_rounding ? 0 : share / glm_vec3_dot(rows[axis], across);
    }
    /* A splat has one depth. */
    if (view->depth_tilt[0] != 0 || view->depth_tilt[1] != 0) view->splat_limit = 0;
}

static void find_from_screen(MoteView *view) {
    mat3 to_screen;
    for (int i = 0; i < 3; i++)
        glm_vec3_copy((vec3){view->to_clip[i][0], view->to_clip[i][1], view->forward[i]}, to_screen[i]);
    mat3 from_screen;
    glm_mat3_inv(to_screen, from_screen);
    for (int i = 0; i < 3; i++) glm_vec3_copy(from_screen[i], view->from_screen[i]);
}

MoteStatus mote_render_begin(MoteRenderContext *render) {
    const MoteSurface *surface = render->surface;
    mote_raster_prepare();
    mote_raster_set_viewport(surface->x, surface->y, surface->width, surface->height);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
    if (surface->is_hosts) mote_raster_drop_other_buffers();
    mote_bind_vertex_array(render->gpu->vertex_array);
    mote_raster_set_blending(true);
    mote_raster_set_blend_equations(GL_FUNC_ADD, GL_FUNC_ADD);
    mote_raster_blend_by(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    mote_raster_set_encoding(!surface->gamma_space);
    glDepthFunc(render->view.far_depth > 0 ? GL_LEQUAL : GL_GEQUAL);
    glDepthMask(GL_FALSE);
    set_clip_range(render);
    find_depth_tilt(&render->view);
    find_from_screen(&render->view);

    render->view.size[0] = (float)surface->width;
    render->view.size[1] = (float)surface->height;
    render->view.corner[0] = surface->x;
    render->view.corner[1] = surface->y;
    render->view.gamma_space = surface->gamma_space;
    render->view.is_multisampled = surface->is_multisampled;
    if (!render->full_surface) render->view.resolution = 1;
    /* Every fragment shader of particles has this block, and GL wants a buffer behind it. */
    MOTE_TRY(mote_stream_bind_uniforms(render->gpu, &(struct Casting){0}, sizeof(struct Casting), UNIFORM_CASTING));
    return mote_render_set_depth_test(render, surface->has_depth);
}

void mote_render_resume(MoteRenderContext *render) {
    if (!mote_storage_was_drawn_into()) return;
    const MoteSurface *surface = render->surface;
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
    mote_raster_set_viewport(surface->x, surface->y, surface->width, surface->height);
    mote_raster_set_blending(true);
    mote_raster_set_blend_equations(render->draws_opacity_map ? GL_MAX : GL_FUNC_ADD, GL_FUNC_ADD);
    mote_raster_blend_by(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    mote_raster_set_zero_to_one(render->view.least_z == 0);
}

static size_t accumulator_bytes(const MoteRenderContext *render) {
    size_t pixel_bytes = ACCUMULATOR_PIXEL_BYTES + (render->gpu->context.packs_accumulators ? PACKED_PIXEL_BYTES : 0);
    return BOUNDS_BYTES + (size_t)render->surface->width * (size_t)render->surface->height * pixel_bytes;
}

static MoteStatus resolve_by_raster(MoteRenderContext *render) {
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    mote_bind_texture(UNIT_ACCUMULATORS, GL_TEXTURE_BUFFER, render->gpu->accumulator_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, render->gpu->accumulators.name);
    MOTE_TRY(mote_kernel_use(render->gpu, MOTE_KERNEL_RESOLVE, (MoteWork){0}));
    glDisable(GL_DEPTH_TEST);
    mote_raster_blend_by(GL_ONE, GL_ONE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    render->gpu->draws++;
    if (render->view.depth_test) glEnable(GL_DEPTH_TEST);
    mote_buffer_zero(&render->gpu->accumulators, 0, accumulator_bytes(render));
    return MOTE_OK;
}

void mote_render_dispatch_on_surface(MoteRenderContext *render, uint32_t group_width, uint32_t group_height) {
    const MoteSurface *surface = render->surface;
    mote_bind_texture(UNIT_SURFACE, GL_TEXTURE_2D, surface->color_texture);
    mote_bind_image(0, surface->color_texture, surface->color_format);
    glDispatchCompute(((GLuint)surface->width + group_width - 1) / group_width,
                      ((GLuint)surface->height + group_height - 1) / group_height, 1);
    render->gpu->dispatches++;
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    mote_bind_texture(UNIT_SURFACE, GL_TEXTURE_2D, 0);
}

static MoteStatus resolve_by_compute(MoteRenderContext *render) {
    mote_gpu_barrier();
    MOTE_TRY(mote_kernel_use(render->gpu, MOTE_KERNEL_RESOLVE_TEXTURE, (MoteWork){0}));
    mote_render_dispatch_on_surface(render, GROUP_THREADS, 1);
    mote_buffer_zero(&render->gpu->accumulators, 0, BOUNDS_BYTES);
    return MOTE_OK;
}

MoteStatus mote_render_resolve(MoteRenderContext *render) {
    if (!render->unresolved) return MOTE_OK;
    render->unresolved = false;
    mote_buffer_bind(&render->gpu->accumulators, BINDING_TOTALS);
    bool has_texture = render->surface->color_texture && !render->gpu->context.software;
    return has_texture ? resolve_by_compute(render) : resolve_by_raster(render);
}

void mote_render_bind_depth_copy(const MoteRenderContext *render) {
    if (render->depth_copy) mote_bind_texture(UNIT_DEPTH_COPY, GL_TEXTURE_2D, mote_depth_texture(render->depth_copy));
}

MoteStatus mote_render_copy_depth(MoteRenderContext *render) {
    MoteDepthCopy **copy = render->keeps_depth_copy ? &render->gpu->later_depth_copy : &render->gpu->depth_copy;
    render->depth_copy = NULL;
    MOTE_TRY(mote_depth_keep(render, copy));
    render->depth_copy = *copy;
    render->has_new_depth = render->has_lent_depth = false;
    render->view.has_depth_copy = *copy != NULL;
    mote_render_bind_depth_copy(render);
    return send_view(render);
}

static bool is_copy_stale(const MoteRenderContext *render) {
    return render->has_new_depth && !render->view.is_shadow && !render->full_surface;
}

MoteStatus mote_render_refresh_depth(MoteRenderContext *render) {
    return is_copy_stale(render) ? mote_render_copy_depth(render) : MOTE_OK;
}

MoteStatus mote_render_lend_depth(MoteRenderContext *render) {
    if (!is_copy_stale(render) || !mote_render_takes_tiles(render)) return mote_render_refresh_depth(render);
    if (!render->surface->has_depth) return MOTE_OK;
    mote_bind_texture(UNIT_DEPTH_COPY, GL_TEXTURE_2D, render->surface->depth_texture);
    render->has_lent_depth = true;
    if (render->view.has_depth_copy) return MOTE_OK;
    render->view.has_depth_copy = true;
    return send_view(render);
}

/* A program must not have its own target to sample. */
static void take_back_depth(MoteRenderContext *render) {
    if (!render->has_lent_depth || render->full_surface) return;
    mote_bind_texture(UNIT_DEPTH_COPY, GL_TEXTURE_2D, 0);
    render->has_lent_depth = false;
}

/* The programs of a resolve were compiled with the first emitter that splats, so it cannot fail here. */
void mote_render_end(MoteRenderContext *render) {
    (void)mote_render_resolve(render);
    take_back_depth(render);
    mote_stream_tidy(render->gpu);
    if (render->has_bound_sampler) glBindSampler(UNIT_DEPTH, 0);
    render->has_bound_sampler = false;
    memset(render->textures, 0, sizeof render->textures);
    glDepthMask(GL_TRUE);
}

bool mote_render_takes_splats(const MoteRenderContext *render) {
    const MoteSurface *surface = render->surface;
    return render->view.splat_limit > 0 && (!surface->has_depth || surface->depth_texture) &&
           accumulator_bytes(render) <= render->gpu->context.accumulator_bytes;
}

MoteStatus mote_render_open_accumulators(MoteRenderContext *render) {
    MoteGpu *gpu = render->gpu;
    if (gpu->accumulators.bytes < accumulator_bytes(render))
        MOTE_TRY(mote_buffer_resize(gpu, &gpu->accumulators, accumulator_bytes(render)));
    mote_buffer_bind(&gpu->accumulators, BINDING_TOTALS);
    if (render->view.depth_test) mote_depth_bind_texture(render, render->surface->depth_texture);
    render->unresolved = true;
    return MOTE_OK;
}

static const GLenum FACTORS[] = {GL_ZERO,      GL_ONE,
                                 GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                 GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                 GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR};

MoteStatus mote_render_set_blending(MoteRenderContext *render, const MotePipeline *pipeline, bool is_additive) {
    if (!is_additive) MOTE_TRY(mote_render_resolve(render));
    if (render->view.takes_shifts) {
        mote_raster_set_blend_equations(GL_FUNC_ADD, GL_MAX);
        mote_raster_blend_by(GL_ONE, GL_ONE);
    } else if (pipeline->has_factors) {
        /* A surface's alpha is its cover, which factors that were chosen for colours would spoil. */
        mote_raster_set_blend_factors(FACTORS[pipeline->source_factor], FACTORS[pipeline->destination_factor], GL_ZERO,
                                      GL_ONE);
    } else {
        /* Added light has an alpha of 0, so it needs no blending of its own. */
        mote_raster_blend_by(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    bool is_solid = pipeline->blend == MOTE_BLEND_CUTOUT && (!pipeline->ignores_depth || render->view.is_shadow);
    return is_solid ? mote_render_write_depth(render) : MOTE_OK;
}

void mote_render_draw_indirect(MoteRenderContext *render, const MoteBuffer *buffer, uint32_t command,
                               bool draws_meshes) {
    take_back_depth(render);
    mote_bind_buffer(GL_DRAW_INDIRECT_BUFFER, buffer->name);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes this offset as a pointer. */
    const void *offset = (const void *)(command * sizeof(uint32_t));
    if (draws_meshes) {
        glDrawArraysIndirect(GL_TRIANGLES, offset);
    } else {
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, offset);
    }
    render->gpu->draws++;
    glDepthMask(GL_FALSE);
}

void mote_render_draw_quads(MoteRenderContext *render, uint32_t quads) {
    glDrawElementsInstanced(GL_TRIANGLES, 6 * (GLsizei)MOTE_MIN(quads, PAGE_SLOTS), GL_UNSIGNED_SHORT, NULL,
                            (GLsizei)((quads + PAGE_SLOTS - 1) / PAGE_SLOTS));
    render->gpu->draws++;
    glDepthMask(GL_FALSE);
}

void mote_render_draw_instances(MoteRenderContext *render, GLenum mode, uint32_t vertices, uint32_t instances) {
    glDrawArraysInstanced(mode, 0, (GLsizei)vertices, (GLsizei)instances);
    render->gpu->draws++;
    glDepthMask(GL_FALSE);
}

void mote_render_bind_textures(MoteRenderContext *render, uint32_t first, const MoteTexture *const *textures,
                               uint32_t count) {
    for (uint32_t i = 0; i < count && textures[i]; i++) {
        if (render->textures[first + i] != textures[i]) mote_texture_bind(textures[i], UNIT_SPRITES + first + i);
        render->textures[first + i] = textures[i];
    }
}

MoteSplatPasses mote_render_splat_passes(const MoteRenderContext *render, const MoteGpuBatch *batch) {
    /* As `footprint` in shaders/render/sprites/billboard.glsl enlarges it, and with room for its rounding. */
    float widest = batch->has_given_looks ? INFINITY : batch->pipeline->widest * batch->largest_scale;
    widest = widest > 1 ? MOTE_MAX(widest, 2) : 1;
    if (widest > 2) widest = ceilf(widest * 32) / 32;
    float limit = render->view.splat_limit;
    return (MoteSplatPasses){.wide = limit > NARROW_PIXELS && widest > NARROW_PIXELS, .quads = widest > limit};
}

MoteStatus mote_render_write_depth(MoteRenderContext *render) {
    glDepthMask(GL_TRUE);
    render->has_new_depth = true;
    if (render->surface->has_depth || !render->surface->depth_texture) return MOTE_OK;
    glClearBufferfv(GL_DEPTH, 0, &render->view.far_depth);
    render->surface->has_depth = true;
    return mote_render_set_depth_test(render, true);
}
