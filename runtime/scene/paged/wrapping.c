#include "runtime/scene/paged/wrapping.h"

/* Pages follow once their emitter is LEASH metres off. Past LEAP, a float could not hold a particle's old place well,
 * and in a box that repeats any place is as good: it then comes along with its origin. */
enum { LEASH = 2 * MOTE_PAGE_REACH, LEAP = 8 * LEASH };

typedef struct Job {
    ivec3 shift;
    uint32_t index;
} Job;

typedef MOTE_ARRAY(Job) Jobs;

/* The first page of a page list is its oldest, and stands for the rest. */
static bool is_left_behind(const MotePool *pool, const MotePageList *page_list, const ivec3 origin) {
    if (page_list->pages == 0) return false;
    const MotePageHeader *header = &mote_pool_page(pool, page_list->first)->header;
    for (int axis = 0; axis < 3 && !mote_page_is_local(header); axis++) {
        if (abs(header->origin[axis] - origin[axis]) > LEASH) return true;
    }
    return false;
}

static MoteStatus move_origins(MotePool *pool, const MotePageList *page_list, const ivec3 origin, Jobs *by_slab) {
    uint32_t number = page_list->first;
    for (uint32_t i = 0; i < page_list->pages; i++, number = *mote_pool_next(pool, number)) {
        const MotePageHeader *header = &mote_pool_page(pool, number)->header;
        if (mote_page_is_local(header)) continue;
        Job job = {.index = header->index};
        for (int axis = 0; axis < 3; axis++) {
            int shift = header->origin[axis] - origin[axis];
            job.shift[axis] = abs(shift) > LEAP ? 0 : shift;
        }
        MOTE_TRY(MOTE_PUSH(by_slab[number >> MOTE_SLAB_BITS], job));
        memcpy(mote_pool_edit(pool, number)->header.origin, origin, sizeof(ivec3));
    }
    return MOTE_OK;
}

static MoteStatus shift_slab(MoteGpu *gpu, const MoteSlab *slab, const Jobs *jobs) {
    if (jobs->count == 0) return MOTE_OK;
    MOTE_TRY(mote_stream_bind(gpu, jobs->items, jobs->count * sizeof(Job), BINDING_JOBS));
    mote_slab_bind(slab);
    MOTE_TRY(mote_kernel_run(gpu, MOTE_KERNEL_REBASE, (MoteWork){jobs->count}, jobs->count * PAGE_SLOTS));
    mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_wrapping_follow(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    MotePool *pool = batch->gpu_batch.pool;
    Jobs *by_slab = NULL;
    MoteStatus status = MOTE_OK;
    for (MoteInstance *instance = effect->oldest; instance && status == MOTE_OK; instance = instance->newer) {
        const MoteEmitter *emitter = &batch->emitters.items[instance->row];
        const int *origin = mote_node_frame(mote_emitter_node(instance, emitter))->origin;
        if (instance->paused || !is_left_behind(pool, &emitter->page_list, origin)) continue;
        if (!by_slab) by_slab = calloc(pool->slabs.count, sizeof *by_slab);
        if (!by_slab) return MOTE_FAIL_MEMORY();
        status = move_origins(pool, &emitter->page_list, origin, by_slab);
    }
    for (uint32_t i = 0; by_slab && i < pool->slabs.count; i++) {
        if (status == MOTE_OK) status = shift_slab(&world->gpu, &pool->slabs.items[i], &by_slab[i]);
        MOTE_FREE(by_slab[i]);
    }
    free(by_slab);
    return status;
}
