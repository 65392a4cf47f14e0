#include "runtime/gpu/render/slab_splats.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"
#include "runtime/gpu/particles/stateless_runs.h"

/* A stateless batch whose sprites may be wide is drawn this many pages at a time, which keeps its lists under 1 MB. */
enum { WINDOW_PAGES = 1 << 16 };

/* The slabs that one set of passes covers. A stateless batch has one, which stands for a range of its pages. */
typedef struct Chunk {
    MoteRenderContext *render;
    MoteGpuBatch *batch;
    const MoteSlab *slabs;
    uint32_t count, first_page;
} Chunk;

typedef MoteStatus SlabPass(const Chunk *chunk, const MoteSlab *slab);

static MoteStatus run_on_slabs(const Chunk *chunk, SlabPass *pass) {
    for (const MoteSlab *slab = chunk->slabs; slab < chunk->slabs + chunk->count; slab++) {
        if (slab->extent == 0) continue;
        if (!chunk->batch->pipeline->stateless) mote_slab_bind(slab);
        mote_buffer_bind(&slab->lists, BINDING_LISTS);
        MOTE_TRY(pass(chunk, slab));
    }
    return MOTE_OK;
}

static MoteStatus use(const Chunk *chunk, MoteKernel kernel, uint32_t x, uint32_t y) {
    return mote_gpu_batch_use(chunk->render->gpu, chunk->batch, kernel, (MoteWork){x, y, chunk->first_page});
}

static MoteStatus splat_narrow(const Chunk *chunk, const MoteSlab *slab) {
    MoteGpu *gpu = chunk->render->gpu;
    MOTE_TRY(use(chunk, MOTE_KERNEL_SLAB_SPLAT, slab->extent, slab->listed));
    mote_pace_dispatch(gpu, mote_gpu_batch_page_cost(chunk->batch, MOTE_KERNEL_SLAB_SPLAT) * (float)slab->extent);
    mote_gpu_dispatch(gpu,
                      slab->extent * mote_pipeline_page_threads(gpu, chunk->batch->pipeline, MOTE_KERNEL_SLAB_SPLAT));
    return MOTE_OK;
}

static MoteStatus gather_marked(const Chunk *chunk, const MoteSlab *slab) {
    return mote_kernel_run(chunk->render->gpu, MOTE_KERNEL_SLAB_GATHER, (MoteWork){slab->extent, slab->listed},
                           PASS_COUNT * GROUP_THREADS);
}

static MoteStatus splat_wide(const Chunk *chunk, const MoteSlab *slab) {
    MOTE_TRY(use(chunk, MOTE_KERNEL_SLAB_WIDE, LIST_PAGES(PASS_WIDE, slab->listed), 0));
    mote_bind_buffer(GL_DISPATCH_INDIRECT_BUFFER, slab->lists.name);
    glDispatchComputeIndirect((GLintptr)(sizeof(uint32_t) * (size_t)LIST_COMMAND(PASS_WIDE)));
    chunk->render->gpu->dispatches++;
    return MOTE_OK;
}

static MoteStatus draw_marked(const Chunk *chunk, const MoteSlab *slab) {
    MOTE_TRY(mote_render_set_blending(chunk->render, chunk->batch->pipeline, true));
    MOTE_TRY(use(chunk, MOTE_KERNEL_SLAB_QUADS, LIST_PAGES(PASS_QUADS, slab->listed), 0));
    mote_render_draw_indirect(chunk->render, &slab->lists, LIST_COMMAND(PASS_QUADS), false);
    return MOTE_OK;
}

static MoteStatus splat_chunk(Chunk chunk, MoteSplatPasses later) {
    MOTE_TRY(run_on_slabs(&chunk, splat_narrow));
    if (!later.wide && !later.quads) return MOTE_OK;

    mote_gpu_barrier();
    MOTE_TRY(run_on_slabs(&chunk, gather_marked));
    mote_gpu_barrier();
    if (later.wide) MOTE_TRY(run_on_slabs(&chunk, splat_wide));
    return later.quads ? run_on_slabs(&chunk, draw_marked) : MOTE_OK;
}

static MoteStatus make_lists(MoteGpu *gpu, MoteSlab *slab, uint32_t pages) {
    if (slab->listed >= pages) return MOTE_OK;
    mote_slab_free_lists(gpu, slab);
    MOTE_TRY(mote_buffer_resize(gpu, &slab->lists, LIST_PAGES(PASS_COUNT, pages) * sizeof(uint32_t)));
    slab->listed = pages;
    return MOTE_OK;
}

static MoteStatus splat_runs(MoteRenderContext *render, MoteGpuBatch *batch, MoteSplatPasses later) {
    if (!batch->window) batch->window = calloc(1, sizeof *batch->window);
    if (!batch->window) return MOTE_FAIL_MEMORY();
    uint32_t reach = mote_runs_most_pages(render->gpu, batch, MOTE_KERNEL_SLAB_SPLAT);
    if (later.wide || later.quads) {
        reach = MOTE_MIN(reach, (uint32_t)WINDOW_PAGES);
        uint32_t pages = PAGE_SLOTS;
        while (pages < batch->run_pages && pages < reach) pages *= 2;
        MOTE_TRY(make_lists(render->gpu, batch->window, pages));
    } else {
        mote_slab_free_lists(render->gpu, batch->window);
    }
    for (uint32_t first = 0; first < batch->run_pages; first += reach) {
        batch->window->extent = MOTE_MIN(reach, batch->run_pages - first);
        MOTE_TRY(splat_chunk((Chunk){render, batch, batch->window, 1, first}, later));
    }
    return MOTE_OK;
}

static MoteStatus splat_pool(MoteRenderContext *render, MoteGpuBatch *batch, MoteSplatPasses later) {
    const MotePool *pool = batch->pool;
    for (uint32_t i = 0; i < pool->slabs.count && (later.wide || later.quads); i++)
        MOTE_TRY(make_lists(render->gpu, &pool->slabs.items[i], pool->slabs.items[i].pages.count));
    return splat_chunk((Chunk){render, batch, pool->slabs.items, pool->slabs.count, 0}, later);
}

bool mote_render_can_splat_slabs(const MotePipeline *pipeline) {
    float page_cost = mote_page_cost(pipeline->cost, MOTE_KERNEL_SLAB_SPLAT, 0, 0);
    return pipeline->stateless || mote_pages_in_dispatch(page_cost, MOTE_SLAB_PAGES) == MOTE_SLAB_PAGES;
}

MoteStatus mote_render_splat_slabs(MoteRenderContext *render, MoteGpuBatch *batch) {
    const MoteTexture *texture = batch->pipeline->textures[MOTE_TEXTURE_SPRITE];
    if (batch->pipeline->is_soft) MOTE_TRY(mote_render_refresh_depth(render));
    MOTE_TRY(mote_shared_bind(render->gpu));
    MOTE_TRY(mote_render_open_accumulators(render));
    mote_render_bind_textures(render, 0, &texture, texture != NULL);
    mote_stopwatch_start(render->gpu, batch->stopwatch);
    MoteStatus status =
        (batch->pipeline->stateless ? splat_runs : splat_pool)(render, batch, mote_render_splat_passes(render, batch));
    mote_stopwatch_stop(render->gpu, batch->stopwatch);
    return status;
}
