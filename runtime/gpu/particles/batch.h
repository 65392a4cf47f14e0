/* Every instance of one emitter definition, as the GPU sees them: a row each, and one pool of pages.
 * runtime/scene/paged/step.c has the order of a step, and the barriers between its parts. */
#pragma once

#include "runtime/gpu/particles/counts.h"
#include "runtime/gpu/particles/pipeline.h"
#include "runtime/gpu/particles/trigger_buffer.h"

typedef struct MoteGpuBatch {
    MotePipeline *pipeline;
    MotePool pool;
    uint32_t row_count;
    MOTE_ARRAY(uint8_t) rows;
    float largest_scale; /* among the rows */
    MoteSlice sent_rows;
    MoteCounts counts;
    MoteTriggerBuffer trigger_buffer;

    /* In place of the pool, if it is stateless: see stateless_runs.h. */
    MOTE_ARRAY(MoteStatelessRun) runs;
    uint32_t run_pages;
    MoteSlice sent_runs;
    MoteSlab window; /* the lists of the pages that are being splatted */

    /* Held here while its particles are read back, since the reader may jump out. */
    MoteSlab sampled;
    MOTE_ARRAY(float) read_columns;
} MoteGpuBatch;

static inline bool mote_gpu_batch_is_empty(const MoteGpuBatch *batch) {
    return batch->pool.used == 0 && batch->run_pages == 0;
}

/* After this, fill each row through `mote_gpu_batch_row`. */
MoteStatus mote_gpu_batch_begin_rows(MoteGpuBatch *batch, uint32_t count);

static inline MoteRowHead *mote_gpu_batch_row(const MoteGpuBatch *batch, uint32_t row) {
    return (MoteRowHead *)(batch->rows.items + (size_t)row * batch->pipeline->row_bytes);
}

/* Binds the rows and all else that one of the pipeline's kernels reads, and returns that kernel's program. */
MoteStatus mote_gpu_batch_bind(MoteGpu *gpu, MoteGpuBatch *batch, MoteKernel kernel, bool gamma_space,
                               const MoteProgram **program);

/* Ends a row's particles at once. If the row had a page reserve, the caller has closed it. */
void mote_gpu_batch_empty_row(MoteGpuBatch *batch, uint32_t row, MotePageList *page_list, bool had_page_reserve);

/* Uploads the rows that were emptied and the page lists that were compacted since the last step, and frees what it
 * can. */
MoteStatus mote_gpu_batch_flush(MoteGpu *gpu, MoteGpuBatch *batch);

MoteStatus mote_gpu_batch_move(MoteGpu *gpu, MoteGpuBatch *batch);

/* A batch with triggers calls this in place of `mote_gpu_batch_move`, once for each of the two passes over the pages
 * that its trigger buffer lists. */
MoteStatus mote_gpu_batch_trigger(MoteGpu *gpu, MoteGpuBatch *batch, bool writes);

/* Extends its trails to where a step has left their particles. */
MoteStatus mote_gpu_batch_record_trails(MoteGpu *gpu, MoteGpuBatch *batch);

/* The flags are BIRTHS_*. */
MoteStatus mote_gpu_batch_give_birth(MoteGpu *gpu, MoteGpuBatch *batch, bool has_capacity, uint32_t flags);

/* Rewrites the living particles' columns for a new pipeline, whose rows have been written. */
MoteStatus mote_gpu_batch_migrate(MoteGpu *gpu, MoteGpuBatch *batch);

/* The first function plans where each slab's pages go in an occupancy count. The second writes the count into
 * `readback`, from word `offset`. */
MoteStatus mote_gpu_batch_plan_occupancy(const MoteGpuBatch *batch, MoteOccupancy *occupancy, uint32_t *words);
void mote_gpu_batch_take_occupancy(MoteGpu *gpu, const MoteGpuBatch *batch, const MoteBuffer *readback,
                                   uint32_t offset);

void mote_gpu_batch_free(MoteGpu *gpu, MoteGpuBatch *batch);
