#include "runtime/gpu/particles/child_births.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"

void mote_child_jobs_empty(MoteChildJobs *child_jobs) {
    child_jobs->child_jobs.count = 0;
    mote_jobs_empty(&child_jobs->pages);
}

MoteStatus mote_child_jobs_add(MoteChildJobs *child_jobs, MoteChildJob child_job, MoteGpuBatch *children,
                               const MotePageReserve *page_reserve) {
    child_job.first_slot = page_reserve->cursor / PAGE_SLOTS * PAGE_SLOTS;
    uint32_t row = mote_row_address(children, child_job.page.row);
    const uint32_t *pages = page_reserve->pages.items;
    for (uint32_t first = 0, end = 1; first < page_reserve->pages.count; first = end++) {
        while (end < page_reserve->pages.count && pages[end] == pages[end - 1] + 1 && pages[end] % MOTE_SLAB_PAGES)
            end++;
        void *run = NULL;
        MOTE_TRY(mote_jobs_add(&child_jobs->pages, children, MOTE_KERNEL_CHILDREN, pages[first],
                               sizeof(struct ReserveRun), &run));
        MoteJobGroup *group = &child_jobs->pages.groups.items[child_jobs->pages.latest];
        *(struct ReserveRun *)run =
            (struct ReserveRun){group->pages, pages[first] % MOTE_SLAB_PAGES, row, child_jobs->child_jobs.count, first};
        group->pages += end - first;
    }
    return MOTE_PUSH(child_jobs->child_jobs, child_job);
}

static MoteStatus allocate(MoteGpu *gpu, const MoteChildJobs *child_jobs, const MoteTriggerBuffer *trigger_buffer,
                           bool only_counts, const MoteBuffer **allocated) {
    uint32_t count = child_jobs->child_jobs.count;
    MOTE_TRY(mote_counts_bind(gpu, &gpu->shared->counts));
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_CHILD_JOBS, count * sizeof(MoteChildJob), allocated));
    MOTE_TRY(mote_stream_bind(gpu, child_jobs->child_jobs.items, count * sizeof(MoteChildJob), BINDING_JOBS));
    mote_trigger_buffer_bind(trigger_buffer);
    mote_buffer_bind(*allocated, BINDING_SLOTS);
    mote_buffer_bind(&gpu->dropped, BINDING_COLUMNS);
    MOTE_TRY(mote_kernel_run(gpu, MOTE_KERNEL_ALLOCATE_CHILDREN, (MoteWork){count, only_counts}, count));
    mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_child_jobs_count(MoteGpu *gpu, MoteChildJobs *child_jobs, const MoteTriggerBuffer *trigger_buffer) {
    const MoteBuffer *allocated = NULL;
    MOTE_TRY(allocate(gpu, child_jobs, trigger_buffer, true, &allocated));
    mote_buffer_read(allocated, 0, child_jobs->child_jobs.items, child_jobs->child_jobs.count * sizeof(MoteChildJob));
    return MOTE_OK;
}

MoteStatus mote_child_jobs_run(MoteGpu *gpu, MoteChildJobs *child_jobs, const MoteTriggerBuffer *trigger_buffer) {
    if (child_jobs->child_jobs.count == 0) return MOTE_OK;
    const MoteBuffer *allocated = NULL;
    MOTE_TRY(allocate(gpu, child_jobs, trigger_buffer, false, &allocated));
    mote_buffer_bind(allocated, BINDING_JOBS);
    MOTE_TRY(mote_jobs_run(gpu, &child_jobs->pages, (MoteDispatch){sizeof(struct ReserveRun), BINDING_LISTS}));
    mote_gpu_barrier();
    return MOTE_OK;
}

void mote_child_jobs_free(MoteChildJobs *child_jobs) {
    MOTE_FREE(child_jobs->child_jobs);
    mote_jobs_free(&child_jobs->pages);
}
