#include "runtime/gpu/particles/step_jobs.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/fragment/firing.h"
#include "runtime/gpu/particles/shared.h"

MoteKernel mote_step_kernel(const MoteGpu *gpu, const MotePipeline *pipeline) {
    bool needs_physics = gpu->shared->has_world_physics || (pipeline->collides && !pipeline->is_specialised);
    if (needs_physics) return MOTE_KERNEL_PHYSICS;
    return pipeline->steps_plainly ? MOTE_KERNEL_PLAIN_STEP : MOTE_KERNEL_STEP;
}

/* A specialised step runs `update` itself. */
static bool updates_apart(const MoteGpu *gpu, const MotePipeline *pipeline) {
    return pipeline->has_update && !mote_pipeline_owns(pipeline, mote_step_kernel(gpu, pipeline));
}

bool mote_step_covers_slabs(const MoteGpu *gpu, const MotePipeline *pipeline) {
    return pipeline->is_specialised && !pipeline->has_triggers && !updates_apart(gpu, pipeline);
}

MoteStatus mote_step_jobs_add(const MoteGpu *gpu, MoteStepJobs *jobs, MoteGpuBatch *batch, uint32_t page, uint32_t row,
                              uint32_t detail) {
    const MotePipeline *pipeline = batch->pipeline;
    MotePageJob job = {page, row, jobs->positions, detail};
    bool updates = updates_apart(gpu, pipeline);
    jobs->positions += updates || pipeline->has_triggers;
    jobs->has_trail_actions |= pipeline->has_trail_actions;
    if (updates) MOTE_TRY(mote_jobs_add_page(&jobs->updates, batch, MOTE_KERNEL_UPDATE, job));
    if (pipeline->has_triggers) MOTE_TRY(mote_jobs_add_page(&jobs->triggers, batch, MOTE_KERNEL_TRIGGER, job));
    return mote_jobs_add_page(&jobs->moves, batch, mote_step_kernel(gpu, pipeline), job);
}

static MoteStatus run_and_wait(MoteGpu *gpu, MoteJobs *jobs, uint32_t first, uint32_t z) {
    if (jobs->groups.count == 0) return MOTE_OK;
    MOTE_TRY(mote_jobs_run(gpu, jobs, (MoteDispatch){.binding = BINDING_JOBS, .z = z, first, PASSAGE_PAGES}));
    mote_gpu_barrier();
    return MOTE_OK;
}

static size_t passage_bytes(const MoteStepJobs *jobs) {
    return (size_t)MOTE_MIN(jobs->positions, PASSAGE_PAGES) * PAGE_SLOTS * sizeof(struct Passage);
}

static MoteStatus run_chunk(MoteGpu *gpu, MoteStepJobs *jobs, const MoteTriggerBuffer *trigger_buffer,
                            const MoteBuffer *passages, uint32_t first) {
    if (trigger_buffer) mote_trigger_buffer_bind(trigger_buffer);
    /* The fragment back end has its marks in the passages. */
    if (trigger_buffer && !mote_gpu_has_compute(gpu)) mote_buffer_zero(passages, 0, passage_bytes(jobs));
    mote_buffer_bind(passages, BINDING_TOTALS);
    MOTE_TRY(run_and_wait(gpu, &jobs->updates, first, 0));
    MOTE_TRY(run_and_wait(gpu, &jobs->moves, first, 0));
    if (!trigger_buffer) return MOTE_OK;

    mote_trigger_buffer_bind(trigger_buffer);
    mote_buffer_bind(passages, BINDING_COUNTS);
    if (mote_gpu_has_compute(gpu)) {
        for (uint32_t writes = 0; writes < 2; writes++) MOTE_TRY(run_and_wait(gpu, &jobs->triggers, first, writes));
    } else {
        MOTE_TRY(mote_fire_as_fragments(gpu, &jobs->triggers, trigger_buffer, first, jobs->has_trail_actions));
    }
    return mote_counts_bind(gpu, &gpu->shared->counts);
}

MoteStatus mote_step_jobs_run(MoteGpu *gpu, MoteStepJobs *jobs, const MoteTriggerBuffer *trigger_buffer) {
    if (jobs->moves.groups.count == 0) return MOTE_OK;
    const MoteBuffer *passages = NULL;
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_PASSAGES, passage_bytes(jobs), &passages));
    for (uint32_t first = 0; first <= jobs->positions; first += PASSAGE_PAGES)
        MOTE_TRY(run_chunk(gpu, jobs, trigger_buffer, passages, first));
    mote_step_jobs_empty(jobs);
    return MOTE_OK;
}

void mote_step_jobs_empty(MoteStepJobs *jobs) {
    mote_jobs_empty(&jobs->updates);
    mote_jobs_empty(&jobs->moves);
    mote_jobs_empty(&jobs->triggers);
    jobs->positions = 0;
    jobs->has_trail_actions = false;
}

void mote_step_jobs_free(MoteStepJobs *jobs) {
    mote_jobs_free(&jobs->updates);
    mote_jobs_free(&jobs->moves);
    mote_jobs_free(&jobs->triggers);
}
