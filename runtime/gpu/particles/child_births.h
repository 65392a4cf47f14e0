/* Turns trigger records into children. */
#pragma once

#include "runtime/gpu/particles/jobs.h"
#include "runtime/gpu/particles/pages/page_reserve.h"
#include "runtime/gpu/particles/trigger_buffer.h"

/* Child jobs that can run together: they read one trigger buffer, and no two are for the same row. */
typedef struct MoteChildJobs {
    MOTE_ARRAY(MoteChildJob) child_jobs;
    MoteJobs pages; /* the runs of their page reserves */
} MoteChildJobs;

void mote_child_jobs_empty(MoteChildJobs *child_jobs);

/* Adds a job for a row of the batch `children`, and fills in where its page reserve starts. */
MoteStatus mote_child_jobs_add(MoteChildJobs *child_jobs, MoteChildJob child_job, MoteGpuBatch *children,
                               const MotePageReserve *page_reserve);

/* Waits for the GPU to count the children of all the jobs, and gives birth to none. Each job's `count` is then as many
 * as fit its capacity, and its `id` has grown by its row's COUNTER_CHILDREN. */
MoteStatus mote_child_jobs_count(MoteGpu *gpu, MoteChildJobs *child_jobs, const MoteTriggerBuffer *trigger_buffer);

/* Gives birth to the children of all the jobs. The trigger buffer must have been written. */
MoteStatus mote_child_jobs_run(MoteGpu *gpu, MoteChildJobs *child_jobs, const MoteTriggerBuffer *trigger_buffer);

void mote_child_jobs_free(MoteChildJobs *child_jobs);
