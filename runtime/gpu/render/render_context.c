#include "runtime/gpu/render/render_context.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/particles/shared_kernels.h"
#include "runtime/gpu/particles/stateless_runs.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/gpu/render/primitives.h"
#include "runtime/gpu/render/vertex_prepass.h"

/* The light buffer is laid out in shaders/render/splats/accumulators.glsl. */
enum {
    BOUNDS_BYTES = BOUNDS_WORDS * sizeof(uint32_t),
    ACCUMULATOR_PIXEL_BYTES = 3 * sizeof(uint32_t),
    PACKED_PIXEL_BYTES = sizeof(uint64_t)
};

/* A stateless batch whose sprites may be wide is drawn this many pages at a time, which keeps its lists under 1 MB. */
enum { WINDOW_PAGES = 1 << 16 };

static MoteStatus set_depth_test(MoteRenderContext *render, bool test) {
    render->view.depth_test = test;
    (test ? glEnable : glDisable)(GL_DEPTH_TEST);
    return mote_render_send_view(render);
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

MoteStatus mote_render_begin(MoteRenderContext *render) {
    const MoteSurface *surface = render->surface;
    mote_raster_prepare();
    mote_raster_set_viewport(surface->x, surface->y, surface->width, surface->height);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
    if (surface->is_hosts) mote_raster_mask_other_buffers();
    mote_bind_vertex_array(render->gpu->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, render->gpu->quad_indices.name);
    glEnablei(GL_BLEND, 0);
    glBlendEquationi(0, GL_FUNC_ADD);
    glBlendFunci(0, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    (surface->gamma_space ? glDisable : glEnable)(GL_FRAMEBUFFER_SRGB);
    glDepthFunc(render->view.far_depth > 0 ? GL_LEQUAL : GL_GEQUAL);
    glDepthMask(GL_FALSE);
    set_clip_range(render);

    render->view.size[0] = (float)surface->width;
    render->view.size[1] = (float)surface->height;
    render->view.corner[0] = surface->x;
    render->view.corner[1] = surface->y;
    return set_depth_test(render, surface->has_depth);
}

MoteStatus mote_render_send_view(MoteRenderContext *render) {
    return mote_stream_bind_uniforms(render->gpu, &render->view, sizeof render->view, UNIFORM_VIEW);
}

static size_t accumulator_bytes(const MoteRenderContext *render) {
    size_t pixel_bytes = ACCUMULATOR_PIXEL_BYTES + (render->gpu->context.packs_accumulators ? PACKED_PIXEL_BYTES : 0);
    return BOUNDS_BYTES + (size_t)render->surface->width * (size_t)render->surface->height * pixel_bytes;
}

static void resolve_by_raster(MoteRenderContext *render) {
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    mote_bind_texture(UNIT_ACCUMULATORS, GL_TEXTURE_BUFFER, render->gpu->accumulator_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, render->gpu->accumulators.name);
    mote_program_use(render->gpu->shared->resolve, 0, 0, 0);
    glDisable(GL_DEPTH_TEST);
    glBlendFunci(0, GL_ONE, GL_ONE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    render->gpu->draws++;
    if (render->view.depth_test) glEnable(GL_DEPTH_TEST);
    mote_buffer_zero(&render->gpu->accumulators, 0, accumulator_bytes(render));
}

static void resolve_by_compute(MoteRenderContext *render) {
    const MoteSurface *surface = render->surface;
    mote_gpu_barrier();
    mote_bind_texture(UNIT_SURFACE, GL_TEXTURE_2D, surface->color_texture);
    mote_bind_image(0, surface->color_texture, surface->color_format);
    mote_program_use(render->gpu->shared->resolve_texture, 0, 0, 0);
    glDispatchCompute(((GLuint)surface->width + GROUP_THREADS - 1) / GROUP_THREADS, (GLuint)surface->height, 1);
    render->gpu->dispatches++;
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    mote_bind_texture(UNIT_SURFACE, GL_TEXTURE_2D, 0);
    mote_buffer_zero(&render->gpu->accumulators, 0, BOUNDS_BYTES);
}

static void resolve(MoteRenderContext *render) {
    if (!render->unresolved) return;
    render->unresolved = false;
    mote_buffer_bind(&render->gpu->accumulators, BINDING_TOTALS);
    if (render->surface->color_texture && !render->gpu->context.software) {
        resolve_by_compute(render);
    } else {
        resolve_by_raster(render);
    }
}

MoteStatus mote_render_copy_depth(MoteRenderContext *render) {
    MOTE_TRY(mote_depth_keep(render));
    render->has_new_depth = false;
    render->view.has_depth_copy = render->gpu->depth_copy != NULL;
    MOTE_TRY(mote_depth_bind(render->gpu));
    return mote_render_send_view(render);
}

void mote_render_end(MoteRenderContext *render) {
    resolve(render);
    mote_stream_tidy(render->gpu);
    if (render->surface->is_hosts && render->has_bound_depth) glBindSampler(UNIT_DEPTH, 0);
    render->has_bound_depth = false;
    glDepthMask(GL_TRUE);
}

bool mote_render_takes_splats(const MoteRenderContext *render) {
    const MoteSurface *surface = render->surface;
    return render->view.splat_limit > 0 && (!surface->has_depth || surface->depth_texture) &&
           accumulator_bytes(render) <= render->gpu->context.accumulator_bytes;
}

MoteStatus mote_render_open_accumulators(MoteRenderContext *render) {
    MoteGpu *gpu = render->gpu;
    MOTE_TRY(mote_gpu_need_splat_programs(gpu));
    if (gpu->accumulators.bytes < accumulator_bytes(render))
        MOTE_TRY(mote_buffer_resize(gpu, &gpu->accumulators, accumulator_bytes(render)));
    mote_buffer_bind(&gpu->accumulators, BINDING_TOTALS);
    mote_depth_bind_surface(render);
    render->unresolved = true;
    return MOTE_OK;
}

static const GLenum FACTORS[] = {GL_ZERO,      GL_ONE,
                                 GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                 GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                 GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR};

/* A surface's alpha is its cover, which factors that were chosen for colours would spoil. */
static void set_blending(const MotePipeline *pipeline) {
    if (pipeline->has_factors) {
        glBlendFuncSeparatei(0, FACTORS[pipeline->source_factor], FACTORS[pipeline->destination_factor], GL_ZERO,
                             GL_ONE);
    } else {
        glBlendFunci(0, GL_ONE, pipeline->blend == MOTE_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    }
}

static MoteStatus bind_kernel(const MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel,
                              const MoteProgram **program) {
    if (kernel == MOTE_KERNEL_QUADS || kernel == MOTE_KERNEL_TRAILS) set_blending(batch->pipeline);
    return mote_gpu_batch_bind(render->gpu, batch, kernel, render->surface->gamma_space, program);
}

/* The slabs that one set of splat passes covers. A stateless batch has one, which stands for a range of its pages. */
typedef struct Chunk {
    MoteGpu *gpu;
    const MoteGpuBatch *batch;
    const MoteSlab *slabs;
    uint32_t count, first_page;
    const MoteProgram *program;
    uint32_t given; /* pages to filter */
} Chunk;

typedef void SlabPass(const Chunk *chunk, const MoteSlab *slab);

static void run_on_slabs(const Chunk *chunk, SlabPass *pass) {
    for (const MoteSlab *slab = chunk->slabs; slab < chunk->slabs + chunk->count; slab++) {
        if (slab->extent == 0) continue;
        if (!chunk->batch->pipeline->stateless) mote_slab_bind(slab);
        mote_buffer_bind(&slab->lists, BINDING_LISTS);
        pass(chunk, slab);
    }
}

static void splat_narrow(const Chunk *chunk, const MoteSlab *slab) {
    mote_program_use(chunk->program, slab->extent, slab->listed, chunk->first_page);
    mote_gpu_dispatch(chunk->gpu,
                      slab->extent * mote_pipeline_page_threads(chunk->gpu, chunk->batch->pipeline, MOTE_KERNEL_SPLAT));
}

static void gather_marked(const Chunk *chunk, const MoteSlab *slab) {
    mote_program_use(chunk->gpu->shared->gather, slab->extent, slab->listed, 0);
    mote_gpu_dispatch(chunk->gpu, PASS_COUNT * GROUP_THREADS);
}

static void splat_wide(const Chunk *chunk, const MoteSlab *slab) {
    mote_program_use(chunk->program, LIST_PAGES(PASS_WIDE, slab->listed), 0, chunk->first_page);
    mote_bind_buffer(GL_DISPATCH_INDIRECT_BUFFER, slab->lists.name);
    glDispatchComputeIndirect((GLintptr)(sizeof(uint32_t) * (size_t)LIST_COMMAND(PASS_WIDE)));
    chunk->gpu->dispatches++;
}

static void draw_listed(MoteGpu *gpu, const MoteSlab *slab) {
    mote_bind_buffer(GL_DRAW_INDIRECT_BUFFER, slab->lists.name);
    uintptr_t command = sizeof(uint32_t) * (size_t)LIST_COMMAND(PASS_QUADS);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes this offset as a pointer. */
    glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, (const void *)command);
    gpu->draws++;
}

static void draw_marked(const Chunk *chunk, const MoteSlab *slab) {
    mote_program_use(chunk->program, LIST_PAGES(PASS_QUADS, slab->listed), true, chunk->first_page);
    draw_listed(chunk->gpu, slab);
}

/* Which of the later passes a batch may need. */
typedef struct Passes {
    bool wide, quads;
} Passes;

static Passes later_passes(const MoteRenderContext *render, const MoteGpuBatch *batch) {
    /* As `footprint` in shaders/render/sprites/billboard.glsl enlarges it, and with room for its rounding. */
    float widest = batch->pipeline->widest * batch->largest_scale;
    widest = widest > 1 ? ceilf(MOTE_MAX(widest, 2) * 32) / 32 : 1;
    float limit = render->view.splat_limit;
    return (Passes){.wide = limit > NARROW_PIXELS && widest > NARROW_PIXELS, .quads = widest > limit};
}

static MoteStatus splat_chunk(const MoteRenderContext *render, MoteGpuBatch *batch, Chunk chunk, Passes later) {
    MOTE_TRY(bind_kernel(render, batch, MOTE_KERNEL_SPLAT, &chunk.program));
    run_on_slabs(&chunk, splat_narrow);
    if (!later.wide && !later.quads) return MOTE_OK;

    mote_gpu_barrier();
    run_on_slabs(&chunk, gather_marked);
    mote_gpu_barrier();
    if (later.wide) {
        MOTE_TRY(bind_kernel(render, batch, MOTE_KERNEL_WIDE, &chunk.program));
        run_on_slabs(&chunk, splat_wide);
    }
    if (later.quads) {
        MOTE_TRY(bind_kernel(render, batch, MOTE_KERNEL_QUADS, &chunk.program));
        run_on_slabs(&chunk, draw_marked);
    }
    return MOTE_OK;
}

static MoteStatus make_lists(MoteGpu *gpu, MoteSlab *slab, uint32_t pages) {
    if (slab->listed >= pages) return MOTE_OK;
    mote_slab_free_lists(gpu, slab);
    MOTE_TRY(mote_buffer_resize(gpu, &slab->lists, LIST_PAGES(PASS_COUNT, pages) * sizeof(uint32_t)));
    slab->listed = pages;
    return MOTE_OK;
}

static MoteStatus make_pool_lists(MoteGpu *gpu, const MotePool *pool) {
    for (uint32_t i = 0; i < pool->slabs.count; i++) {
        MOTE_TRY(make_lists(gpu, &pool->slabs.items[i], pool->slabs.items[i].pages.count));
    }
    return MOTE_OK;
}

static Chunk chunk_of_pool(const MoteRenderContext *render, const MoteGpuBatch *batch) {
    return (Chunk){
        .gpu = render->gpu, .batch = batch, .slabs = batch->pool.slabs.items, .count = batch->pool.slabs.count};
}

static MoteStatus splat_runs(const MoteRenderContext *render, MoteGpuBatch *batch, Passes later) {
    uint32_t reach = mote_runs_most_pages(render->gpu, batch, MOTE_KERNEL_SPLAT);
    if (later.wide || later.quads) {
        reach = WINDOW_PAGES;
        uint32_t pages = PAGE_SLOTS;
        while (pages < batch->run_pages && pages < reach) pages *= 2;
        MOTE_TRY(make_lists(render->gpu, &batch->window, pages));
    } else {
        mote_slab_free_lists(render->gpu, &batch->window);
    }
    for (uint32_t first = 0; first < batch->run_pages; first += reach) {
        batch->window.extent = MOTE_MIN(reach, batch->run_pages - first);
        MOTE_TRY(splat_chunk(render, batch, (Chunk){render->gpu, batch, &batch->window, 1, first, NULL, 0}, later));
    }
    return MOTE_OK;
}

MoteStatus mote_render_splat(MoteRenderContext *render, MoteGpuBatch *batch) {
    MoteGpu *gpu = render->gpu;
    MOTE_TRY(mote_render_open_accumulators(render));
    Passes later = later_passes(render, batch);
    if (batch->pipeline->stateless) return splat_runs(render, batch, later);
    if (later.wide || later.quads) MOTE_TRY(make_pool_lists(gpu, &batch->pool));
    return splat_chunk(render, batch, chunk_of_pool(render, batch), later);
}

MoteStatus mote_render_write_depth(MoteRenderContext *render) {
    glDepthMask(GL_TRUE);
    render->has_new_depth = true;
    if (render->surface->has_depth || !render->surface->depth_texture) return MOTE_OK;
    glClearBufferfv(GL_DEPTH, 0, &render->view.far_depth);
    render->surface->has_depth = true;
    return set_depth_test(render, true);
}

MoteStatus mote_render_begin_renderer(MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel,
                                      const MoteProgram **program) {
    if (batch->pipeline->blend != MOTE_BLEND_ADD) resolve(render);
    MOTE_TRY(bind_kernel(render, batch, kernel, program));
    return batch->pipeline->blend == MOTE_BLEND_CUTOUT ? mote_render_write_depth(render) : MOTE_OK;
}

MoteStatus mote_render_listed(MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel, const MoteSlab *slab,
                              MoteDrawRange range) {
    if (mote_pipeline_has_prepass(batch->pipeline, kernel))
        return mote_render_with_prepass(render, batch, kernel, slab, range);
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_render_begin_renderer(render, batch, kernel, &program));
    if (slab) mote_slab_bind(slab);
    mote_program_use(program, range.start, false, range.first_page);
    if (slab && range.filtered) {
        draw_listed(render->gpu, slab);
    } else {
        mote_renderer_draw(render->gpu, batch->pipeline, range.pages);
    }
    glDepthMask(GL_FALSE);
    return MOTE_OK;
}

MoteStatus mote_render_pages(MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel, const uint32_t *pages,
                             uint32_t count) {
    if (count == 0) return MOTE_OK;
    MOTE_TRY(mote_stream_bind(render->gpu, pages, count * sizeof *pages, BINDING_LISTS));
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const MoteSlab *slab = mote_pool_slab(&batch->pool, pages[first]);
        while (end < count && mote_pool_slab(&batch->pool, pages[end]) == slab) end++;
        MoteDrawRange range = {first, pages[first] / MOTE_SLAB_PAGES * MOTE_SLAB_PAGES, end - first, false};
        MOTE_TRY(mote_render_listed(render, batch, kernel, slab, range));
    }
    return MOTE_OK;
}

static void filter_pages(const Chunk *chunk, const MoteSlab *slab) {
    mote_program_use(chunk->gpu->shared->filter_pages, chunk->given, (uint32_t)(slab - chunk->slabs), slab->listed);
    mote_gpu_dispatch(chunk->gpu, GROUP_THREADS);
}

MoteStatus mote_render_filtered_quads(MoteRenderContext *render, MoteGpuBatch *batch, const uint32_t *pages,
                                      uint32_t count) {
    Chunk chunk = chunk_of_pool(render, batch);
    chunk.given = count;
    MOTE_TRY(make_pool_lists(render->gpu, &batch->pool));
    MOTE_TRY(mote_stream_bind(render->gpu, pages, count * sizeof *pages, BINDING_JOBS));
    run_on_slabs(&chunk, filter_pages);
    mote_gpu_barrier();
    for (const MoteSlab *slab = chunk.slabs; slab < chunk.slabs + chunk.count; slab++) {
        if (slab->extent == 0) continue;
        mote_buffer_bind(&slab->lists, BINDING_LISTS);
        MoteDrawRange range = {LIST_PAGES(PASS_QUADS, slab->listed), 0, MOTE_MIN(count, slab->used), true};
        MOTE_TRY(mote_render_listed(render, batch, MOTE_KERNEL_QUADS, slab, range));
    }
    return MOTE_OK;
}
