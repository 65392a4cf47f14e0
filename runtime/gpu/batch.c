#include "runtime/gpu/batch.h"

#include <string.h>

#include "runtime/gpu/buffer.h"

/* A list of jobs that a great burst grew past this is not kept for the next step. */
enum { KEPT_JOBS = 1 << 15 };

MoteStatus mote_batch_begin_rows(MoteBatch *batch, uint32_t count) {
    MOTE_TRY(MOTE_RESERVE(batch->rows, (size_t)count * batch->kit->row_bytes));
    MOTE_TRY(MOTE_RESERVE(batch->emptied, count));
    batch->row_count = count;
    batch->largest_scale = 0;
    batch->sent_rows = (MoteSlice){0};
    return MOTE_OK;
}

static size_t count_bytes(const MoteBatch *batch) { return batch->counts.bytes / 2; }

static MoteStatus make_room_for_counts(MoteGpu *gpu, MoteBatch *batch) {
    size_t old_bytes = count_bytes(batch);
    size_t needed = batch->row_count * sizeof(uint32_t);
    if (needed > old_bytes) {
        MOTE_TRY(mote_buffer_resize(gpu, &batch->counts, 4 * needed));
        mote_buffer_zero(&batch->counts, old_bytes, old_bytes);
    }
    return MOTE_OK;
}

MoteStatus mote_batch_bind(MoteGpu *gpu, MoteBatch *batch, MoteKernel kernel, bool plain, const MoteProgram **program) {
    if (!mote_slice_lasts(gpu, batch->sent_rows)) {
        size_t bytes = (size_t)batch->row_count * batch->kit->row_bytes;
        MOTE_TRY(mote_stream_send(gpu, batch->rows.items, bytes, &batch->sent_rows));
    }
    mote_slice_bind(batch->sent_rows, GL_SHADER_STORAGE_BUFFER, BINDING_ROWS);
    mote_buffer_bind(&batch->counts, BINDING_COUNTS);
    return mote_kit_bind(gpu, batch->kit, kernel, plain, program);
}

void mote_batch_empty_row(MoteBatch *batch, uint32_t row, MoteChain *chain) {
    if (chain->pages == 0) return;
    mote_chain_clear(&batch->pool, chain);
    /* There is room for each row once, and a row gets no new pages before the list is worked off. */
    batch->emptied.items[batch->emptied.count++] = row;
}

static int ascending(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void zero_emptied_counts(MoteBatch *batch) {
    uint32_t *rows = batch->emptied.items;
    uint32_t count = batch->emptied.count;
    if (count > 1) qsort(rows, count, sizeof *rows, ascending);
    for (uint32_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && rows[last + 1] <= rows[last] + 1) last++;
        mote_buffer_zero(&batch->counts, rows[first] * sizeof *rows, (rows[last] - rows[first] + 1) * sizeof *rows);
    }
    batch->emptied.count = 0;
}

static MoteStatus merge(MoteGpu *gpu, MoteBatch *batch, MoteSlab *slab) {
    MOTE_TRY(mote_stream_bind(gpu, slab->merges.items, slab->merges.count * sizeof(MoteMergeJob), BINDING_JOBS));
    mote_slab_bind(slab);
    mote_program_use(gpu->merge, slab->merges.count, batch->pool.columns, 0);
    mote_gpu_dispatch(gpu, slab->merges.count);
    mote_gpu_barrier();
    slab->merges.count = 0;
    return MOTE_OK;
}

static void free_gpu_memory(MoteGpu *gpu, MoteBatch *batch) {
    mote_pool_free(gpu, &batch->pool);
    mote_buffer_free(gpu, &batch->counts);
    batch->emptied.count = 0;
}

MoteStatus mote_batch_settle(MoteGpu *gpu, MoteBatch *batch) {
    if (batch->pool.used == 0) {
        free_gpu_memory(gpu, batch);
        return MOTE_OK;
    }
    uint32_t dispatches = gpu->dispatches;
    zero_emptied_counts(batch);
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        MoteSlab *slab = &batch->pool.slabs.items[i];
        if (slab->merges.count) MOTE_TRY(merge(gpu, batch, slab));
    }
    MOTE_TRY(mote_pool_settle(gpu, &batch->pool));
    if (gpu->dispatches != dispatches) mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_batch_move(MoteGpu *gpu, MoteBatch *batch) {
    if (batch->pool.used == 0) return MOTE_OK;
    MOTE_TRY(make_room_for_counts(gpu, batch));
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_batch_bind(gpu, batch, MOTE_KERNEL_STEP, false, &program));
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        const MoteSlab *slab = &batch->pool.slabs.items[i];
        if (slab->extent == 0) continue;
        mote_slab_bind(slab);
        mote_program_use(program, slab->extent, 0, 0);
        mote_gpu_dispatch(gpu, slab->extent * mote_page_threads(gpu));
    }
    return MOTE_OK;
}

static MoteStatus give_birth_in(MoteGpu *gpu, MoteBatch *batch, MoteSlab *slab) {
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
    MOTE_TRY(mote_batch_bind(gpu, batch, MOTE_KERNEL_BIRTH, false, &program));
    mote_slab_bind(slab);
    mote_buffer_bind(&gpu->dropped, BINDING_TOTALS);
    mote_program_use(program, jobs, (uint32_t)(count_bytes(batch) / sizeof(uint32_t)), 0);
    mote_gpu_dispatch(gpu, jobs * mote_page_threads(gpu));
    return MOTE_OK;
}

MoteStatus mote_batch_give_birth(MoteGpu *gpu, MoteBatch *batch, bool has_capacity) {
    if (batch->pool.used == 0) {
        free_gpu_memory(gpu, batch);
        return MOTE_OK;
    }
    if (has_capacity) {
        mote_buffer_copy(&batch->counts, 0, &batch->counts, count_bytes(batch), batch->row_count * sizeof(uint32_t));
    }
    MOTE_TRY(mote_pool_settle(gpu, &batch->pool));
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        MoteSlab *slab = &batch->pool.slabs.items[i];
        if (slab->births.count) MOTE_TRY(give_birth_in(gpu, batch, slab));
    }
    return MOTE_OK;
}

static MoteStatus migrate_slab(MoteGpu *gpu, MoteBatch *batch, MoteSlab *slab) {
    size_t bytes = mote_column_bytes(batch->kit->columns, slab->pages.count);
    if (bytes > gpu->context.block_bytes) {
        return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "its particles' new values do not fit this GPU's storage blocks");
    }
    const MoteProgram *program = NULL;
    MoteBuffer old = slab->columns;
    MoteBuffer columns = {0};
    MOTE_TRY(mote_batch_bind(gpu, batch, MOTE_KERNEL_MIGRATE, false, &program));
    MOTE_TRY(mote_buffer_allocate(gpu, &columns, bytes, GL_DYNAMIC_COPY));
    slab->columns = columns;
    mote_slab_bind(slab);
    mote_buffer_bind(&old, BINDING_JOBS);
    mote_program_use(program, slab->extent, batch->pool.columns, 0);
    mote_gpu_dispatch(gpu, slab->extent * mote_page_threads(gpu));
    mote_gpu_barrier();
    mote_buffer_free(gpu, &old);
    return MOTE_OK;
}

MoteStatus mote_batch_migrate(MoteGpu *gpu, MoteBatch *batch) {
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        MoteSlab *slab = &batch->pool.slabs.items[i];
        if (batch->kit->columns == 0) {
            mote_buffer_free(gpu, &slab->columns);
        } else if (slab->used && *batch->kit->code[MOTE_CODE_MIGRATION]) {
            MOTE_TRY(migrate_slab(gpu, batch, slab));
        }
    }
    batch->pool.columns = batch->kit->columns;
    return MOTE_OK;
}

MoteStatus mote_batch_plan_census(const MoteBatch *batch, MoteCensus *census, uint32_t *words) {
    MOTE_TRY(MOTE_RESERVE(census->slab_starts, batch->pool.slabs.count));
    *words = 0;
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        census->slab_starts.items[i] = *words;
        *words += batch->pool.slabs.items[i].extent;
    }
    return MOTE_OK;
}

void mote_batch_take_census(MoteGpu *gpu, const MoteBatch *batch, const MoteBuffer *report, uint32_t offset) {
    mote_buffer_bind(report, BINDING_TOTALS);
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        const MoteSlab *slab = &batch->pool.slabs.items[i];
        if (slab->extent == 0) continue;
        mote_slab_bind(slab);
        mote_program_use(gpu->census, slab->extent, offset, 0);
        mote_gpu_dispatch(gpu, slab->extent);
        offset += slab->extent;
    }
    mote_gpu_barrier();
}

void mote_batch_free(MoteGpu *gpu, MoteBatch *batch) {
    free_gpu_memory(gpu, batch);
    MOTE_FREE(batch->rows);
    MOTE_FREE(batch->emptied);
}
