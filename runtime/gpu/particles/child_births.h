/* Turns the records of one channel into children. */
#pragma once

#include "runtime/gpu/particles/batch.h"

/* A child job for each row, while they are being gathered. */
typedef struct MoteChildJobs {
    MOTE_ARRAY(MoteChildJob) child_jobs;
    MOTE_ARRAY(uint32_t) entries; /* their page reserves' pages */
} MoteChildJobs;

/* It fills in where the page reserve is. */
MoteStatus mote_child_jobs_add(MoteChildJobs *child_jobs, MoteChildJob child_job, const MotePageReserve *page_reserve);

/* Gives birth to all that were added. The trigger buffer has been written, and a barrier follows. */
MoteStatus mote_child_jobs_run(MoteGpu *gpu, const MoteChildJobs *child_jobs, MoteTriggerBuffer *trigger_buffer,
                               uint32_t channel, MoteGpuBatch *children);

void mote_child_jobs_free(MoteChildJobs *child_jobs);
