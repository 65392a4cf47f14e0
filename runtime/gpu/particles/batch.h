/* Every instance of one emitter definition, as the GPU sees them: a row each, and pages in one pool.
 * runtime/scene/paged/step.c has the order of a step, and the barriers between its parts. */
#pragma once

#include "runtime/gpu/particles/pipeline.h"
#include "runtime/gpu/particles/rows.h"
#include "runtime/gpu/particles/stopwatch.h"

typedef struct MoteGpuBatch {
    const MotePipeline *pipeline;
    MotePool *pool;           /* it holds a reference */
    MoteStopwatch *stopwatch; /* null until someone asks */
    uint64_t rows_generation; /* that of the world's rows when its own were last written */
    uint32_t first_row;       /* the address */
    uint32_t row_count;
    uint32_t last_seen_living; /* as of the last readback that was due */
    float largest_scale;       /* among the rows */
    uint32_t world_modules;    /* the world's own forces and colliders, in its latest step */
    bool has_budget;           /* so it may be a mod's, and its collisions are taken to cost the most that they can */
    bool has_given_looks;      /* an `emit` has given some, so its pipeline's `widest` may be too small */

    /* In place of pages, if it is stateless: see stateless_runs.h. */
    uint32_t run_pages;
    MOTE_ARRAY(MoteStatelessRun) runs;
    MoteSlice sent_runs;
    MoteSlab *window; /* it has only the lists of the pages that are being splatted */
} MoteGpuBatch;

/* Whether its rows are among the world's as they stand. */
static inline bool mote_gpu_batch_has_rows(const MoteGpuBatch *batch, const MoteRows *rows, uint32_t count) {
    return batch->rows_generation == rows->generation + 1 && batch->row_count == count;
}

/* Makes room among the world's rows. After this, fill each through `mote_gpu_batch_row`. */
MoteStatus mote_gpu_batch_begin_rows(MoteGpuBatch *batch, MoteRows *rows, uint32_t count);

static inline uint32_t mote_row_address(const MoteGpuBatch *batch, uint32_t row) {
    return batch->first_row + row * batch->pipeline->row_vectors;
}

static inline MoteRowHead *mote_gpu_batch_row(const MoteGpuBatch *batch, const MoteRows *rows, uint32_t row) {
    return (MoteRowHead *)&rows->vectors.items[mote_row_address(batch, row)];
}

static inline float mote_gpu_batch_page_cost(const MoteGpuBatch *batch, MoteKernel kernel) {
    return mote_page_cost(batch->pipeline->cost, kernel, batch->has_budget ? MOTE_MOST_PASSES : MOTE_USUAL_PASSES,
                          batch->world_modules);
}

/* What a kernel writes for each of its particles. */
MoteWriteShape mote_gpu_batch_write_shape(const MoteGpuBatch *batch, MoteKernel kernel);

/* Runs the kernel that is bound on this many pages of one of its slabs, or of its stateless runs, and times it. */
MoteStatus mote_gpu_batch_dispatch(MoteGpu *gpu, MoteGpuBatch *batch, MoteKernel kernel, uint32_t pages);

/* As `mote_pipeline_use`, for a kernel that covers whole slabs or stateless runs. */
MoteStatus mote_gpu_batch_use(MoteGpu *gpu, MoteGpuBatch *batch, MoteKernel kernel, MoteWork work);

/* Binds its runs, if it is stateless. */
MoteStatus mote_gpu_batch_bind_runs(MoteGpu *gpu, MoteGpuBatch *batch);

/* Runs a kernel on every page of a pool that is the batch's own. */
MoteStatus mote_gpu_batch_cover(MoteGpu *gpu, MoteGpuBatch *batch, MoteKernel kernel);

/* Gives the particles in a pool of the batch's own the columns of a new pipeline, whose rows have been written. */
MoteStatus mote_gpu_batch_migrate(MoteGpu *gpu, MoteGpuBatch *batch);

/* The batch must have no pages in the pool that it leaves. */
void mote_gpu_batch_set_pool(MoteGpu *gpu, MoteGpuBatch *batch, MotePool *pool);

void mote_gpu_batch_free_runs(MoteGpu *gpu, MoteGpuBatch *batch);
void mote_gpu_batch_free(MoteGpu *gpu, MoteGpuBatch *batch);
