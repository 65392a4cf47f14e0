#include "runtime/gpu/particles/batch.h"

#include <string.h>

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared_kernels.h"

/* A list of jobs that a great burst grew past this is not kept for the next step. */
enum { KEPT_JOBS = 1 << 15 };

MoteStatus mote_gpu_batch_begin_rows(MoteGpuBatch *batch, uint32_t count) {
    MOTE_TRY(MOTE_RESERVE(batch->rows, (size_t)count * batch->pipeline->row_bytes));
    MOTE_TRY(MOTE_RESERVE(batch->counts.emptied, count));
    MOTE_TRY(MOTE_RESERVE(batch->counts.child_resets, count));
    batch->row_count = count;
    batch->largest_scale = 0;
    batch->sent_rows = (MoteSlice){0};
    return MOTE_OK;
}

static MoteStatus bind_runs(MoteGpu *gpu, MoteGpuBatch *batch) {
    if (!mote_slice_lasts(gpu, batch->sent_runs)) {
        MOTE_TRY(
            mote_stream_send(gpu, batch->runs.items, batch->runs.count * sizeof(MoteStatelessRun), &batch->sent_runs));
    }
    mote_slice_bind(batch->sent_runs, GL_SHADER_STORAGE_BUFFER, BINDING_PAGES);
    return MOTE_OK;
}

MoteStatus mote_gpu_batch_bind(MoteGpu *gpu, MoteGpuBatch *batch, MoteKernel kernel, bool gamma_space,
                               const MoteProgram **program) {
    if (!mote_slice_lasts(gpu, batch->sent_rows)) {
        size_t bytes = (size_t)batch->row_count * batch->pipeline->row_bytes;
        MOTE_TRY(mote_stream_send(gpu, batch->rows.items, bytes, &batch->sent_rows));
    }
    mote_slice_bind(batch->sent_rows, GL_SHADER_STORAGE_BUFFER, BINDING_ROWS);
    if (batch->pipeline->stateless) MOTE_TRY(bind_runs(gpu, batch));
    MOTE_TRY(mote_counts_bind(gpu, &batch->counts, batch->row_count));
    return mote_pipeline_bind(gpu, batch->pipeline, kernel, gamma_space, program);
}

void mote_gpu_batch_empty_row(MoteGpuBatch *batch, uint32_t row, MotePageList *page_list, bool had_page_reserve) {
    if (page_list->pages == 0 && !had_page_reserve) return;
    mote_page_list_clear(&batch->pool, page_list);
    /* There is room for each row once, and a row gets no new pages before the list is worked off. */
    batch->counts.emptied.items[batch->counts.emptied.count++] = row;
}

static MoteStatus merge(MoteGpu *gpu, MoteGpuBatch *batch, MoteSlab *slab) {
    MOTE_TRY(mote_stream_bind(gpu, slab->merges.items, slab->merges.count * sizeof(MoteMergeJob), BINDING_JOBS));
    mote_slab_bind(slab);
    mote_program_use(gpu->shared->merge, slab->merges.count, batch->pool.columns, 0);
    mote_gpu_dispatch(gpu, slab->merges.count);
    mote_gpu_barrier();
    slab->merges.count = 0;
    return MOTE_OK;
}

static void free_gpu_memory(MoteGpu *gpu, MoteGpuBatch *batch) {
    mote_pool_free(gpu, &batch->pool);
    mote_counts_release(gpu, &batch->counts);
    mote_trigger_buffer_free(gpu, &batch->trigger_buffer);
    mote_slab_free(gpu, &batch->window);
    mote_slab_free(gpu, &batch->sampled);
}

MoteStatus mote_gpu_batch_flush(MoteGpu *gpu, MoteGpuBatch *batch) {
    if (mote_gpu_batch_is_empty(batch)) {
        free_gpu_memory(gpu, batch);
        return MOTE_OK;
    }
    uint32_t dispatches = gpu->dispatches;
    mote_counts_flush(&batch->counts);
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        MoteSlab *slab = &batch->pool.slabs.items[i];
        if (slab->merges.count) MOTE_TRY(merge(gpu, batch, slab));
    }
    MOTE_TRY(mote_pool_flush(gpu, &batch->pool));
    if (gpu->dispatches != dispatches) mote_gpu_barrier();
    return MOTE_OK;
}

static MoteKernel step_kernel(const MoteGpu *gpu) {
    return gpu->shared->has_world_physics ? MOTE_KERNEL_STEP_WITH_WORLD_PHYSICS : MOTE_KERNEL_STEP;
}

/* All batches share the buffer of SplitMotions, so each slab is finished before the next one begins. */
static MoteStatus run_split_step(MoteGpu *gpu, MoteGpuBatch *batch, const MoteSlab *slab) {
    size_t bytes = (size_t)slab->pages.count * PAGE_SLOTS * sizeof(MoteSplitMotion);
    MOTE_TRY(mote_scratch_need(gpu, &gpu->shared->split_motions, bytes));
    mote_slab_bind(slab);
    mote_buffer_bind(&gpu->shared->split_motions.buffer, BINDING_JOBS);
    for (MoteKernel kernel = MOTE_KERNEL_STEP_WITH_WORLD_PHYSICS; kernel <= MOTE_KERNEL_SPLIT_STEP; kernel++) {
        const MoteProgram *program = NULL;
        MOTE_TRY(mote_gpu_batch_bind(gpu, batch, kernel, false, &program));
        mote_program_use(program, slab->extent, 0, 0);
        mote_gpu_dispatch(gpu, slab->extent * mote_pipeline_page_threads(gpu, batch->pipeline, kernel));
        mote_gpu_barrier();
    }
    return MOTE_OK;
}

static MoteStatus run_on_pages(MoteGpu *gpu, MoteGpuBatch *batch, MoteKernel kernel) {
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_gpu_batch_bind(gpu, batch, kernel, false, &program));
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        const MoteSlab *slab = &batch->pool.slabs.items[i];
        if (slab->extent == 0) continue;
        mote_slab_bind(slab);
        mote_program_use(program, slab->extent, 0, 0);
        mote_gpu_dispatch(gpu, slab->extent * mote_pipeline_page_threads(gpu, batch->pipeline, kernel));
    }
    return MOTE_OK;
}

MoteStatus mote_gpu_batch_move(MoteGpu *gpu, MoteGpuBatch *batch) {
    if (batch->pool.used == 0) return MOTE_OK;
    if (gpu->shared->has_world_physics && mote_pipeline_splits_step(batch->pipeline)) {
        for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
            if (batch->pool.slabs.items[i].extent) MOTE_TRY(run_split_step(gpu, batch, &batch->pool.slabs.items[i]));
        }
        return MOTE_OK;
    }
    return run_on_pages(gpu, batch, step_kernel(gpu));
}

MoteStatus mote_gpu_batch_record_trails(MoteGpu *gpu, MoteGpuBatch *batch) {
    return batch->pool.used && batch->pipeline->trail_points ? run_on_pages(gpu, batch, MOTE_KERNEL_RECORD_TRAILS)
                                                             : MOTE_OK;
}

MoteStatus mote_gpu_batch_trigger(MoteGpu *gpu, MoteGpuBatch *batch, bool writes) {
    uint32_t positions = batch->trigger_buffer.order.count;
    if (positions == 0) return MOTE_OK;
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_gpu_batch_bind(gpu, batch, step_kernel(gpu), false, &program));
    mote_trigger_buffer_bind(&batch->trigger_buffer);
    mote_slice_bind(batch->trigger_buffer.sent_order, GL_SHADER_STORAGE_BUFFER, BINDING_ORDER);
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        if (batch->pool.slabs.items[i].extent == 0) continue;
        mote_slab_bind(&batch->pool.slabs.items[i]);
        mote_program_use(program, positions, i, writes);
        mote_gpu_dispatch(gpu, positions * mote_pipeline_page_threads(gpu, batch->pipeline, step_kernel(gpu)));
    }
    return MOTE_OK;
}

static MoteStatus give_birth_in(MoteGpu *gpu, MoteGpuBatch *batch, MoteSlab *slab, uint32_t flags) {
    const MoteProgram *program = NULL;
    uint32_t jobs = slab->births.count;
    size_t path_bytes = slab->paths.count * sizeof(float);
    slab->births.count = slab->paths.count = 0;
    MOTE_TRY(mote_stream_bind(gpu, slab->births.items, jobs * sizeof(MoteBirthJob), BINDING_JOBS));
    MOTE_TRY(mote_stream_bind(gpu, slab->paths.items, path_bytes, BINDING_LISTS));
    if (jobs > KEPT_JOBS) {
        MOTE_FREE(slab->births);
        MOTE_FREE(slab->paths);
    }
    MOTE_TRY(mote_gpu_batch_bind(gpu, batch, MOTE_KERNEL_BIRTH, false, &program));
    mote_slab_bind(slab);
    mote_buffer_bind(&gpu->dropped, BINDING_TOTALS);
    mote_program_use(program, jobs, batch->counts.rows, flags);
    mote_gpu_dispatch(gpu, jobs * mote_pipeline_page_threads(gpu, batch->pipeline, MOTE_KERNEL_BIRTH));
    return MOTE_OK;
}

MoteStatus mote_gpu_batch_give_birth(MoteGpu *gpu, MoteGpuBatch *batch, bool has_capacity, uint32_t flags) {
    if (batch->pool.used == 0) {
        free_gpu_memory(gpu, batch);
        return MOTE_OK;
    }
    if (has_capacity) {
        MoteCounts *counts = &batch->counts;
        MOTE_TRY(mote_counts_bind(gpu, counts, batch->row_count));
        mote_buffer_copy(&counts->buffer, mote_count_offset(counts, COUNTER_LIVING, 0), &counts->buffer,
                         mote_count_offset(counts, COUNTER_LIVING_COPY, 0), batch->row_count * sizeof(uint32_t));
    }
    MOTE_TRY(mote_pool_flush(gpu, &batch->pool));
    /* Code reads the origins of the pages that have just been opened. */
    if (batch->pipeline->has_birth_code) mote_gpu_barrier();
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        MoteSlab *slab = &batch->pool.slabs.items[i];
        if (slab->births.count) MOTE_TRY(give_birth_in(gpu, batch, slab, flags));
    }
    return MOTE_OK;
}

static MoteStatus migrate_slab(MoteGpu *gpu, MoteGpuBatch *batch, MoteSlab *slab) {
    size_t bytes = mote_column_bytes(batch->pipeline->columns, slab->pages.count);
    if (bytes > gpu->context.block_bytes) {
        return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "its particles' new values do not fit this GPU's storage blocks");
    }
    const MoteProgram *program = NULL;
    MoteBuffer old = slab->columns;
    MoteBuffer columns = {0};
    MOTE_TRY(mote_gpu_batch_bind(gpu, batch, MOTE_KERNEL_MIGRATE, false, &program));
    MOTE_TRY(mote_buffer_allocate(gpu, &columns, bytes, GL_DYNAMIC_COPY));
    slab->columns = columns;
    mote_slab_bind(slab);
    mote_buffer_bind(&old, BINDING_JOBS);
    mote_program_use(program, slab->extent, batch->pool.columns, 0);
    mote_gpu_dispatch(gpu, slab->extent * mote_pipeline_page_threads(gpu, batch->pipeline, MOTE_KERNEL_MIGRATE));
    mote_gpu_barrier();
    mote_buffer_free(gpu, &old);
    return MOTE_OK;
}

MoteStatus mote_gpu_batch_migrate(MoteGpu *gpu, MoteGpuBatch *batch) {
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        MoteSlab *slab = &batch->pool.slabs.items[i];
        if (batch->pipeline->columns == 0) {
            mote_buffer_free(gpu, &slab->columns);
        } else if (slab->used && *batch->pipeline->code[MOTE_CODE_MIGRATION]) {
            MOTE_TRY(migrate_slab(gpu, batch, slab));
        }
    }
    batch->pool.columns = batch->pipeline->columns;
    return MOTE_OK;
}

MoteStatus mote_gpu_batch_plan_occupancy(const MoteGpuBatch *batch, MoteOccupancy *occupancy, uint32_t *words) {
    MOTE_TRY(MOTE_RESERVE(occupancy->slab_starts, batch->pool.slabs.count));
    *words = 0;
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        occupancy->slab_starts.items[i] = *words;
        *words += batch->pool.slabs.items[i].extent;
    }
    return MOTE_OK;
}

void mote_gpu_batch_take_occupancy(MoteGpu *gpu, const MoteGpuBatch *batch, const MoteBuffer *readback,
                                   uint32_t offset) {
    mote_buffer_bind(readback, BINDING_TOTALS);
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        const MoteSlab *slab = &batch->pool.slabs.items[i];
        if (slab->extent == 0) continue;
        mote_slab_bind(slab);
        mote_program_use(gpu->shared->occupancy, slab->extent, offset, 0);
        mote_gpu_dispatch(gpu, slab->extent);
        offset += slab->extent;
    }
    mote_gpu_barrier();
}

void mote_gpu_batch_free(MoteGpu *gpu, MoteGpuBatch *batch) {
    free_gpu_memory(gpu, batch);
    MOTE_FREE(batch->rows);
    MOTE_FREE(batch->counts.emptied);
    MOTE_FREE(batch->counts.child_resets);
    MOTE_FREE(batch->runs);
    MOTE_FREE(batch->read_columns);
    batch->run_pages = 0;
}
