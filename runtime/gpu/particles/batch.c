#include "runtime/gpu/particles/batch.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"

MoteStatus mote_gpu_batch_begin_rows(MoteGpuBatch *batch, MoteRows *rows, uint32_t count) {
    if (!mote_gpu_batch_has_rows(batch, rows, count)) {
        size_t end = rows->vectors.count + (size_t)count * batch->pipeline->row_vectors;
        MOTE_TRY(MOTE_RESERVE(rows->vectors, end));
        batch->first_row = rows->vectors.count + batch->pipeline->row_params;
        rows->vectors.count = (uint32_t)end;
    }
    batch->rows_generation = rows->generation + 1;
    batch->row_count = count;
    batch->largest_scale = 0;
    rows->sent = (MoteSlice){0};
    return MOTE_OK;
}

MoteStatus mote_gpu_batch_bind_runs(MoteGpu *gpu, MoteGpuBatch *batch) {
    if (!batch->pipeline->stateless) return MOTE_OK;
    if (!mote_slice_lasts(gpu, batch->sent_runs)) {
        MOTE_TRY(
            mote_stream_send(gpu, batch->runs.items, batch->runs.count * sizeof(MoteStatelessRun), &batch->sent_runs));
    }
    mote_slice_bind(batch->sent_runs, BINDING_PAGES);
    return MOTE_OK;
}

MoteStatus mote_gpu_batch_use(MoteGpu *gpu, MoteGpuBatch *batch, MoteKernel kernel, MoteWork work) {
    MOTE_TRY(mote_gpu_batch_bind_runs(gpu, batch));
    work.first_row = batch->first_row;
    work.row_vectors = batch->pipeline->row_vectors;
    return mote_pipeline_use(gpu, batch->pipeline, kernel, work);
}

MoteWriteShape mote_gpu_batch_write_shape(const MoteGpuBatch *batch, MoteKernel kernel) {
    const MotePipeline *pipeline = batch->pipeline;
    kernel %= MOTE_KERNEL_FOR_MATERIALS;
    bool steps = kernel == MOTE_KERNEL_PHYSICS || kernel == MOTE_KERNEL_STEP || kernel == MOTE_KERNEL_PLAIN_STEP;
    bool stages = kernel >= MOTE_KERNEL_STAGE_SPRITES && kernel < MOTE_KERNELS_IN_SETS && !steps;
    uint32_t vectors = kernel == MOTE_KERNEL_RIBBON_POINTS ? pipeline->material_vectors
                       : stages ? mote_pipeline_staged_vectors(pipeline, kernel == MOTE_KERNEL_STAGE_TRAILS)
                                : pipeline->stride / 4;
    return (MoteWriteShape){
        .vectors = (uint16_t)vectors,
        .skips_second = steps ? !pipeline->has_triggers : kernel == MOTE_KERNEL_BIRTH && !batch->has_given_looks,
        .has_faults =
            pipeline->can_fault && mote_pipeline_owns(pipeline, kernel) && (stages || kernel == MOTE_KERNEL_UPDATE),
    };
}

MoteStatus mote_gpu_batch_dispatch(MoteGpu *gpu, MoteGpuBatch *batch, MoteKernel kernel, uint32_t pages) {
    MoteLaunch launch = {pages * mote_pipeline_page_threads(gpu, batch->pipeline, kernel),
                         mote_gpu_batch_write_shape(batch, kernel), .covers_slab = !batch->pipeline->stateless};
    mote_pace_dispatch(gpu, mote_gpu_batch_page_cost(batch, kernel) * (float)pages);
    mote_stopwatch_start(gpu, batch->stopwatch);
    MoteStatus status = mote_kernel_dispatch(gpu, launch);
    mote_stopwatch_stop(gpu, batch->stopwatch);
    return status;
}

static MoteStatus cover_slab(MoteGpu *gpu, MoteGpuBatch *batch, MoteKernel kernel, const MoteSlab *slab, uint32_t z) {
    mote_slab_bind(slab);
    float page_cost = mote_gpu_batch_page_cost(batch, kernel);
    uint32_t most = mote_pages_in_dispatch(page_cost, slab->extent);
    for (uint32_t first = 0; first < slab->extent; first += most) {
        uint32_t pages = MOTE_MIN(most, slab->extent - first);
        MOTE_TRY(mote_gpu_batch_use(gpu, batch, kernel, (MoteWork){pages, first, z}));
        MOTE_TRY(mote_gpu_batch_dispatch(gpu, batch, kernel, pages));
    }
    return MOTE_OK;
}

MoteStatus mote_gpu_batch_cover(MoteGpu *gpu, MoteGpuBatch *batch, MoteKernel kernel) {
    for (uint32_t i = 0; i < batch->pool->slabs.count; i++) {
        const MoteSlab *slab = &batch->pool->slabs.items[i];
        if (slab->extent) MOTE_TRY(cover_slab(gpu, batch, kernel, slab, 0));
    }
    return MOTE_OK;
}

static MoteStatus migrate_slab(MoteGpu *gpu, MoteGpuBatch *batch, MoteSlab *slab) {
    size_t bytes = mote_column_bytes(batch->pipeline->stride, slab->pages.count);
    if (bytes > gpu->context.block_bytes) {
        return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "its particles' new values do not fit this GPU's storage blocks");
    }
    MoteBuffer old = slab->columns;
    MoteBuffer columns = {0};
    MOTE_TRY(mote_shared_bind(gpu));
    MOTE_TRY(mote_buffer_allocate(gpu, &columns, bytes, GL_DYNAMIC_COPY));
    slab->columns = columns;
    mote_buffer_bind(&old, BINDING_LISTS);
    MoteStatus status = cover_slab(gpu, batch, MOTE_KERNEL_MIGRATE, slab, batch->pool->stride);
    /* A value may need a param's new column, which a fragment cannot read until a pass has written it. */
    if (status == MOTE_OK && !mote_gpu_has_compute(gpu))
        status = cover_slab(gpu, batch, MOTE_KERNEL_MIGRATE, slab, batch->pool->stride);
    mote_gpu_barrier();
    mote_buffer_free(gpu, &old);
    return status;
}

MoteStatus mote_gpu_batch_migrate(MoteGpu *gpu, MoteGpuBatch *batch) {
    for (uint32_t i = 0; i < batch->pool->slabs.count; i++) {
        MoteSlab *slab = &batch->pool->slabs.items[i];
        if (batch->pipeline->stride == 0) {
            mote_buffer_free(gpu, &slab->columns);
        } else if (slab->used) {
            MOTE_TRY(migrate_slab(gpu, batch, slab));
        }
    }
    batch->pool->stride = batch->pipeline->stride;
    return MOTE_OK;
}

void mote_gpu_batch_set_pool(MoteGpu *gpu, MoteGpuBatch *batch, MotePool *pool) {
    if (pool) pool->users++;
    mote_pool_release(gpu, batch->pool);
    batch->pool = pool;
}

void mote_gpu_batch_free_runs(MoteGpu *gpu, MoteGpuBatch *batch) {
    if (batch->window) mote_slab_free(gpu, batch->window);
    free(batch->window);
    batch->window = NULL;
    MOTE_FREE(batch->runs);
    batch->run_pages = 0;
}

void mote_gpu_batch_free(MoteGpu *gpu, MoteGpuBatch *batch) {
    mote_gpu_batch_free_runs(gpu, batch);
    mote_gpu_batch_set_pool(gpu, batch, NULL);
    mote_stopwatch_free(batch->stopwatch);
}
