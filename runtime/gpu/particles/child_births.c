#include "runtime/gpu/particles/child_births.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared_kernels.h"

MoteStatus mote_child_jobs_add(MoteChildJobs *child_jobs, MoteChildJob child_job, const MotePageReserve *page_reserve) {
    child_job.first_entry = child_jobs->entries.count;
    child_job.first_slot = page_reserve->cursor / PAGE_SLOTS * PAGE_SLOTS;
    MOTE_TRY(MOTE_RESERVE(child_jobs->entries, (size_t)child_jobs->entries.count + page_reserve->pages.count));
    child_jobs->entries.count +=
        mote_page_reserve_list(page_reserve, child_jobs->entries.items + child_jobs->entries.count);
    return MOTE_PUSH(child_jobs->child_jobs, child_job);
}

static MoteStatus allocate_children(MoteGpu *gpu, const MoteChildJobs *child_jobs, MoteTriggerBuffer *trigger_buffer,
                                    uint32_t channel, MoteGpuBatch *children) {
    size_t bytes = child_jobs->child_jobs.count * sizeof(MoteChildJob);
    if (trigger_buffer->child_jobs.bytes < bytes) MOTE_TRY(mote_buffer_fit(gpu, &trigger_buffer->child_jobs, bytes));
    MOTE_TRY(mote_counts_bind(gpu, &children->counts, children->row_count));
    MOTE_TRY(mote_stream_bind(gpu, child_jobs->child_jobs.items, bytes, BINDING_JOBS));
    mote_trigger_buffer_bind(trigger_buffer);
    mote_buffer_bind(&trigger_buffer->child_jobs, BINDING_SLOTS);
    mote_buffer_bind(&gpu->dropped, BINDING_COLUMNS);
    mote_program_use(gpu->shared->allocate_children, child_jobs->child_jobs.count, channel, children->counts.rows);
    mote_gpu_dispatch(gpu, child_jobs->child_jobs.count);
    mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_child_jobs_run(MoteGpu *gpu, const MoteChildJobs *child_jobs, MoteTriggerBuffer *trigger_buffer,
                               uint32_t channel, MoteGpuBatch *children) {
    if (child_jobs->child_jobs.count == 0) return MOTE_OK;
    MOTE_TRY(allocate_children(gpu, child_jobs, trigger_buffer, channel, children));
    uint32_t entries = child_jobs->entries.count;
    if (entries == 0) return MOTE_OK;

    const MoteProgram *program = NULL;
    MOTE_TRY(mote_gpu_batch_bind(gpu, children, MOTE_KERNEL_CHILDREN, false, &program));
    MOTE_TRY(mote_stream_bind(gpu, child_jobs->entries.items, entries * sizeof(uint32_t), BINDING_LISTS));
    mote_buffer_bind(&trigger_buffer->child_jobs, BINDING_JOBS);
    for (uint32_t i = 0; i < children->pool.slabs.count; i++) {
        if (children->pool.slabs.items[i].extent == 0) continue;
        mote_slab_bind(&children->pool.slabs.items[i]);
        mote_program_use(program, entries, i, child_jobs->child_jobs.count);
        mote_gpu_dispatch(gpu, entries * mote_pipeline_page_threads(gpu, children->pipeline, MOTE_KERNEL_CHILDREN));
    }
    mote_gpu_barrier();
    return MOTE_OK;
}

void mote_child_jobs_free(MoteChildJobs *child_jobs) {
    MOTE_FREE(child_jobs->child_jobs);
    MOTE_FREE(child_jobs->entries);
}
