#include "runtime/gpu/particles/jobs.h"

/* A list that a great burst grew past this is not kept for the next use. */
enum { KEPT_BYTES = 1 << 21 };

/* The most that one dispatch is sure to have threads for. */
enum { MOST_JOBS = MOTE_MAX_GROUPS * (GROUP_THREADS / PAGE_SLOTS) };

static bool is_group(const MoteJobGroup *group, const MoteJobGroup *key) {
    return group->owner == key->owner && group->pool == key->pool && group->slab == key->slab &&
           group->kernel == key->kernel && group->shape.vectors == key->shape.vectors &&
           group->shape.skips_second == key->shape.skips_second;
}

MoteStatus mote_jobs_find_group(MoteJobs *jobs, const MoteGpuBatch *batch, MoteJobGroup key) {
    if (batch->pipeline->is_in_textures) key.shape = mote_gpu_batch_write_shape(batch, key.kernel);
    if (jobs->groups.count && is_group(&jobs->groups.items[jobs->latest], &key)) return MOTE_OK;
    for (jobs->latest = jobs->groups.count; jobs->latest-- > 0;) {
        if (is_group(&jobs->groups.items[jobs->latest], &key)) return MOTE_OK;
    }
    jobs->latest = 0;
    MOTE_TRY(MOTE_RESERVE(jobs->groups, jobs->groups.count + 1));
    jobs->latest = jobs->groups.count++;
    key.bytes = jobs->groups.items[jobs->latest].bytes;
    jobs->groups.items[jobs->latest] = key;
    return MOTE_OK;
}

/* The number of the first page job at or past a position. */
static uint32_t first_job_from(const MoteJobGroup *group, uint32_t position) {
    const MotePageJob *page_jobs = (const MotePageJob *)group->bytes.items;
    uint32_t low = 0;
    uint32_t high = group->bytes.count / sizeof *page_jobs;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        *(page_jobs[middle].position < position ? &low : &high) = middle + (page_jobs[middle].position < position);
    }
    return low;
}

static float cost_of(const MoteJobGroup *group) {
    return group->pages ? group->page_cost * (float)group->pages : group->cost;
}

/* A set of jobs that is being run. */
typedef struct Running {
    MoteDispatch dispatch;
    uint32_t jobs; /* so far */
} Running;

static MoteStatus run_range(MoteGpu *gpu, const MoteJobGroup *group, Running *running, MoteWork work) {
    if (running->dispatch.draw) return running->dispatch.draw(gpu, group, work, running->dispatch.user);
    MoteGpuBatch *owner = group->owner;
    MoteLaunch launch = {.shape = group->shape, .earlier_jobs = running->jobs};
    if (running->dispatch.skips_first) launch.shape.vectors = 0;
    launch.shape.skips_second |= running->dispatch.skips_second;
    running->jobs += work.x;
    mote_pace_dispatch(gpu, MOTE_MIN(group->page_cost * (float)work.x, cost_of(group)));
    if (!owner) {
        MOTE_TRY(mote_kernel_use(gpu, group->kernel, work));
        launch.threads = work.x * mote_kernel_page_threads(gpu, group->kernel, NULL);
        return mote_kernel_dispatch(gpu, launch);
    }
    MOTE_TRY(mote_gpu_batch_bind_runs(gpu, owner));
    MOTE_TRY(mote_pipeline_use(gpu, owner->pipeline, group->kernel, work));
    launch.threads = work.x * mote_pipeline_page_threads(gpu, owner->pipeline, group->kernel);
    mote_stopwatch_start(gpu, owner->stopwatch);
    MoteStatus status = mote_kernel_dispatch(gpu, launch);
    mote_stopwatch_stop(gpu, owner->stopwatch);
    return status;
}

static MoteStatus run_group(MoteGpu *gpu, MoteJobGroup *group, Running *running) {
    MoteDispatch dispatch = running->dispatch;
    uint32_t first = dispatch.positions ? first_job_from(group, dispatch.first) : 0;
    uint32_t end = dispatch.positions
                       ? first_job_from(group, dispatch.first + dispatch.positions)
                       : group->bytes.count / (dispatch.job_bytes ? dispatch.job_bytes : (uint32_t)sizeof(MotePageJob));
    if (first == end) return MOTE_OK;
    if (!mote_slice_lasts(gpu, group->sent))
        MOTE_TRY(mote_stream_send(gpu, group->bytes.items, group->bytes.count, &group->sent));
    mote_slice_bind(group->sent, dispatch.binding);
    if (group->pool) mote_slab_bind(&group->pool->slabs.items[group->slab]);
    uint32_t most =
        cost_of(group) > MOTE_MOST_OPERATIONS ? mote_pages_in_dispatch(group->page_cost, MOST_JOBS) : MOST_JOBS;
    for (uint32_t page = 0; page < group->pages; page += most)
        MOTE_TRY(run_range(gpu, group, running, (MoteWork){MOTE_MIN(group->pages - page, most), end, page}));
    for (; first < end && !group->pages; first += most)
        MOTE_TRY(run_range(gpu, group, running, (MoteWork){MOTE_MIN(end - first, most), first, dispatch.z}));
    return MOTE_OK;
}

MoteStatus mote_jobs_run(MoteGpu *gpu, MoteJobs *jobs, MoteDispatch dispatch) {
    Running running = {dispatch};
    for (uint32_t i = 0; i < jobs->groups.count; i++) MOTE_TRY(run_group(gpu, &jobs->groups.items[i], &running));
    return MOTE_OK;
}

MoteStatus mote_jobs_move_newborn(MoteGpu *gpu, MoteJobs *births, MoteKernel step) {
    Running running = {{sizeof(MoteBirthJob), BINDING_JOBS, .z = true, .skips_second = true}};
    for (uint32_t i = 0; i < births->groups.count; i++) {
        MoteJobGroup group = births->groups.items[i];
        if (group.owner && (group.owner->pipeline->moves_at_birth || group.owner->pipeline->births_first)) continue;
        group.kernel = step;
        MOTE_TRY(run_group(gpu, &group, &running));
    }
    return MOTE_OK;
}

void mote_jobs_empty(MoteJobs *jobs) {
    for (uint32_t i = 0; i < jobs->groups.count; i++) {
        if (jobs->groups.items[i].bytes.count > KEPT_BYTES) MOTE_FREE(jobs->groups.items[i].bytes);
        jobs->groups.items[i].bytes.count = 0;
    }
    jobs->groups.count = jobs->latest = 0;
}

void mote_jobs_free(MoteJobs *jobs) {
    for (uint32_t i = 0; i < jobs->groups.capacity; i++) MOTE_FREE(jobs->groups.items[i].bytes);
    MOTE_FREE(jobs->groups);
}
