/* The jobs of many batches, gathered so that one dispatch takes all that share a slab and a program. */
#pragma once

#include "runtime/gpu/particles/batch.h"

typedef struct MoteJobGroup {
    const MotePool *pool; /* null for a stateless batch */
    MoteGpuBatch *owner;  /* null if any batch may join */
    uint32_t slab;
    MoteKernel kernel;
    MoteWriteShape shape;
    uint32_t pages;        /* if its jobs are runs of pages. `work` is then these, the jobs, and the first page */
    float cost, page_cost; /* of all its jobs as if each were a page, and of the dearest page */
    MOTE_ARRAY(uint8_t) bytes;
    MoteSlice sent;
} MoteJobGroup;

/* All zeroes is an empty set. The groups past `groups.count` keep their memory for the next use. */
typedef struct MoteJobs {
    MOTE_ARRAY(MoteJobGroup) groups;
    uint32_t latest; /* the group that was last added to */
} MoteJobs;

/* Finds or starts the group for a batch's jobs in one slab. */
MoteStatus mote_jobs_find_group(MoteJobs *jobs, const MoteGpuBatch *batch, MoteJobGroup key);

/* Adds `bytes` to the group of one page, and points `job` at them. */
static inline MoteStatus mote_jobs_add(MoteJobs *jobs, MoteGpuBatch *batch, MoteKernel kernel, uint32_t page,
                                       uint32_t bytes, void **job) {
    bool stateless = batch->pipeline->stateless;
    const MotePool *pool = stateless ? NULL : batch->pool;
    MoteGpuBatch *owner = batch->stopwatch || mote_pipeline_owns(batch->pipeline, kernel) ? batch : NULL;
    uint32_t slab = stateless ? 0 : page >> MOTE_SLAB_BITS;
    MoteJobGroup *group = jobs->groups.count ? &jobs->groups.items[jobs->latest] : NULL;
    if (!group || group->pool != pool || group->owner != owner || group->slab != slab || group->kernel != kernel ||
        batch->pipeline->is_in_textures) {
        MOTE_TRY(mote_jobs_find_group(jobs, batch,
                                      (MoteJobGroup){.pool = pool, .owner = owner, .slab = slab, .kernel = kernel}));
        group = &jobs->groups.items[jobs->latest];
    }
    float page_cost = mote_gpu_batch_page_cost(batch, kernel);
    group->cost += page_cost;
    group->page_cost = MOTE_MAX(group->page_cost, page_cost);
    MOTE_TRY(MOTE_RESERVE(group->bytes, (size_t)group->bytes.count + bytes));
    *job = group->bytes.items + group->bytes.count;
    group->bytes.count += bytes;
    return MOTE_OK;
}

/* `job.page` is a number in the pool. A set that is run by position must have its jobs in that order. */
static inline MoteStatus mote_jobs_add_page(MoteJobs *jobs, MoteGpuBatch *batch, MoteKernel kernel, MotePageJob job) {
    void *place = NULL;
    MOTE_TRY(mote_jobs_add(jobs, batch, kernel, job.page, sizeof job, &place));
    if (!batch->pipeline->stateless) job.page %= MOTE_SLAB_PAGES;
    *(MotePageJob *)place = job;
    return MOTE_OK;
}

typedef struct MoteDispatch {
    uint32_t job_bytes;        /* 0 for page jobs */
    GLuint binding;            /* of the jobs */
    uint32_t z;                /* of `work` */
    uint32_t first, positions; /* only the page jobs at these positions are run; with no positions, all are */

    /* On the fragment back end: the writes that the kernels leave out this time, and what to draw in their place. */
    bool skips_first, skips_second;
    MoteStatus (*draw)(MoteGpu *gpu, const MoteJobGroup *group, MoteWork work, void *user);
    void *user;
} MoteDispatch;

/* Binds each group's slab and program, and runs it. The caller binds all else. */
MoteStatus mote_jobs_run(MoteGpu *gpu, MoteJobs *jobs, MoteDispatch dispatch);

/* For birth jobs that have been run: takes their newborn through the rest of the step, unless they wait for the step
 * or their birth kernel has done so. */
MoteStatus mote_jobs_move_newborn(MoteGpu *gpu, MoteJobs *births, MoteKernel step);

void mote_jobs_empty(MoteJobs *jobs);
void mote_jobs_free(MoteJobs *jobs);
