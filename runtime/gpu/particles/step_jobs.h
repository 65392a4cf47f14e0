/* The pages that a step moves together, whichever batches they belong to. */
#pragma once

#include "runtime/gpu/particles/jobs.h"
#include "runtime/gpu/particles/trigger_buffer.h"

/* All zeroes is an empty set. */
typedef struct MoteStepJobs {
    MoteJobs updates, moves, triggers;
    uint32_t positions; /* given out so far, one to each page that has passages */
    bool has_trail_actions;
} MoteStepJobs;

/* The kernel that moves a batch in the step that is being taken. */
MoteKernel mote_step_kernel(const MoteGpu *gpu, const MotePipeline *pipeline);

/* Whether a batch is moved a whole slab at a time. The pages of any other must be listed. */
bool mote_step_covers_slabs(const MoteGpu *gpu, const MotePipeline *pipeline);

/* `row` is an address, and `detail` is as SOURCE_BITS describes it. */
MoteStatus mote_step_jobs_add(const MoteGpu *gpu, MoteStepJobs *jobs, MoteGpuBatch *batch, uint32_t page, uint32_t row,
                              uint32_t detail);

/* Runs the jobs, and empties the set. If any page has triggers, the trigger buffer must have been opened. */
MoteStatus mote_step_jobs_run(MoteGpu *gpu, MoteStepJobs *jobs, const MoteTriggerBuffer *trigger_buffer);

void mote_step_jobs_empty(MoteStepJobs *jobs);
void mote_step_jobs_free(MoteStepJobs *jobs);
