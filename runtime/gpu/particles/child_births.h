/* Turns the trigger records of one channel into children. */
#pragma once

#include "runtime/gpu/particles/batch.h"

/* The child jobs of one channel, one for each row, as they are gathered. */
typedef struct MoteChildJobs {
    MOTE_ARRAY(MoteChildJob) child_jobs;
    MOTE_ARRAY(uint32_t) entries; /* the pages of their page reserves */
} MoteChildJobs;

/* Adds a job, and fills in where its page reserve is. */
MoteStatus mote_child_jobs_add(MoteChildJobs *child_jobs, MoteChildJob child_job, const MotePageReserve *page_reserve);

/* Gives birth to the children of all the jobs. The trigger buffer must have been written, and a barrier must follow. */
MoteStatus mote_child_jobs_run(MoteGpu *gpu, const MoteChildJobs *child_jobs, MoteTriggerBuffer *trigger_buffer,
                               uint32_t channel, MoteGpuBatch *children);

void mote_child_jobs_free(MoteChildJobs *child_jobs);
