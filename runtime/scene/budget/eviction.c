#include "runtime/scene/budget/eviction.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/max_particles.h"

/* A page that may lose its particles. Those of one emitter sort in the order of its list. */
typedef struct Candidate {
    MoteEmitterBatch *batch;
    MoteEmitter *emitter;
    double rank, life_left, age;
    uint32_t number; /* in the order of listing */
    uint32_t page;
    bool is_reserved; /* children are filling it, so it cannot be given back */
} Candidate;

typedef struct Eviction {
    MoteWorld *world;
    double left; /* how many are still to be ended */
    MOTE_ARRAY(Candidate) candidates;
    MOTE_ARRAY(uint32_t) living; /* by each candidate's number */
    const MoteBuffer *scratch;
} Eviction;

/* Lists an emitter's oldest pages, until they must hold all that are wanted wherever its dead are. */
static MoteStatus list_emitter(Eviction *eviction, MoteEmitterBatch *batch, MoteEmitter *emitter, double rank) {
    double living = mote_awaited_living(eviction->world, emitter);
    if (living == 0) return MOTE_OK;
    double unreported = emitter->child_state ? (double)emitter->child_state->page_reserve.pages.count * PAGE_SLOTS : 0;
    double sure = living - (double)emitter->page_list.slots - unreported;
    Candidate candidate = {.batch = batch, .emitter = emitter, .rank = rank, .life_left = -INFINITY, .age = INFINITY};
    MOTE_FOR_PAGES(batch, emitter, walk) {
        if (sure >= eviction->left) break;
        const MotePage *page = mote_pool_page(batch->gpu_batch.pool, walk.page);
        candidate.number = eviction->candidates.count;
        candidate.page = walk.page;
        candidate.is_reserved = walk.visited > emitter->page_list.pages;
        candidate.life_left =
            fmax(candidate.life_left, candidate.is_reserved ? INFINITY : page->expiry - emitter->clock);
        candidate.age =
            fmin(candidate.age, candidate.is_reserved ? 0 : mote_page_seconds(&page->header, emitter->clock));
        sure += candidate.is_reserved ? PAGE_SLOTS : page->header.filled;
        MOTE_TRY(MOTE_PUSH(eviction->candidates, candidate));
    }
    return MOTE_OK;
}

static MoteStatus list_candidates(Eviction *eviction, const MoteClaim *claim) {
    MOTE_FOR_BATCHES(eviction->world, effect, batch) {
        for (uint32_t row = 0; row < effect->rows.count && !batch->gpu_batch.pipeline->stateless; row++) {
            const MoteInstance *instance = effect->rows.items[row];
            if (!instance) continue;
            const MoteBudget *budget = mote_budget_of(eviction->world, instance);
            double rank = claim->budget ? instance->priority : mote_rank_of(instance, budget);
            if (rank < claim->priority && (!claim->budget || claim->budget == budget))
                MOTE_TRY(list_emitter(eviction, batch, &batch->emitters.items[row], rank));
        }
    }
    return MOTE_OK;
}

static MoteStatus count_living(Eviction *eviction) {
    MoteWorld *world = eviction->world;
    uint32_t count = eviction->candidates.count;
    mote_jobs_empty(&world->page_jobs);
    for (const Candidate *each = eviction->candidates.items; each < eviction->candidates.items + count; each++) {
        MOTE_TRY(mote_jobs_add_page(&world->page_jobs, &each->batch->gpu_batch, MOTE_KERNEL_OCCUPANCY,
                                    (MotePageJob){each->page, 0, each->number, 0}));
    }
    MOTE_TRY(MOTE_RESERVE(eviction->living, count));
    size_t bytes = count * sizeof(uint32_t);
    MOTE_TRY(mote_shared_scratch(&world->gpu, MOTE_SCRATCH_EVICTION, MOTE_MAX(bytes, sizeof(MotePageSlots)),
                                 &eviction->scratch));
    mote_buffer_bind(eviction->scratch, BINDING_TOTALS);
    MOTE_TRY(mote_jobs_run(&world->gpu, &world->page_jobs, (MoteDispatch){.binding = BINDING_JOBS}));
    mote_gpu_barrier();
    mote_buffer_read(eviction->scratch, 0, eviction->living.items, bytes);
    return MOTE_OK;
}

static int first_to_go(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->life_left != b->life_left) return a->life_left < b->life_left ? -1 : 1;
    if (a->age != b->age) return a->age > b->age ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

/* Marks a page's first `count` living as dead. It is read through a copy, since a driver may move a buffer that is read
 * often out of the GPU's memory. */
static MoteStatus end_first(const Eviction *eviction, const Candidate *candidate, uint32_t count) {
    const MoteBuffer *buffer = &mote_pool_slab(candidate->batch->gpu_batch.pool, candidate->page)->slots;
    MotePageSlots slots;
    size_t offset = candidate->page % MOTE_SLAB_PAGES * sizeof slots;
    mote_buffer_copy(buffer, offset, eviction->scratch, 0, sizeof slots.place);
    mote_buffer_read(eviction->scratch, 0, slots.place, sizeof slots.place);
    for (uint32_t slot = 0; slot < PAGE_SLOTS && count > 0; slot++) {
        count -= slots.place[slot].birth != DEAD;
        slots.place[slot].birth = DEAD;
    }
    return mote_stream_overwrite(&eviction->world->gpu, buffer, offset, slots.place, sizeof slots.place);
}

static uint32_t living_word(const Candidate *candidate) {
    return mote_counter_word(candidate->emitter->counters, COUNTER_LIVING);
}

static MoteStatus take(Eviction *eviction, const Candidate *candidate) {
    MoteWorld *world = eviction->world;
    uint32_t living = eviction->living.items[candidate->number];
    uint32_t count = (uint32_t)fmin(living, eviction->left);
    if (count == living && !candidate->is_reserved) {
        mote_page_list_drop_first(candidate->batch->gpu_batch.pool, &candidate->emitter->page_list);
    } else if (count > 0) {
        MOTE_TRY(end_first(eviction, candidate, count));
    }
    world->shared.counts.awaited.items[living_word(candidate)] -= count;
    world->dropped += count;
    eviction->left -= count;
    return MOTE_OK;
}

static MoteStatus evict(Eviction *eviction, const MoteClaim *claim) {
    MOTE_TRY(list_candidates(eviction, claim));
    if (eviction->candidates.count == 0) return MOTE_OK;
    MOTE_TRY(count_living(eviction));
    Candidate *candidates = eviction->candidates.items;
    qsort(candidates, eviction->candidates.count, sizeof *candidates, first_to_go);
    MoteStatus status = MOTE_OK;
    for (uint32_t i = 0; i < eviction->candidates.count && eviction->left >= 1 && status == MOTE_OK; i++)
        status = take(eviction, &candidates[i]);
    /* No kernel has counted since the counters were read, so they can all go back in one copy. */
    MoteCounts *counts = &eviction->world->shared.counts;
    MOTE_TRY(mote_stream_overwrite(&eviction->world->gpu, &counts->buffer, 0, counts->awaited.items,
                                   (size_t)counts->end * MOTE_COUNTER_SET_BYTES));
    return status;
}

MoteStatus mote_evict(MoteWorld *world, const MoteClaim *claim, double count, double *room) {
    Eviction eviction = {.world = world, .left = count};
    MoteStatus status = evict(&eviction, claim);
    *room += count - eviction.left;
    MOTE_FREE(eviction.candidates);
    MOTE_FREE(eviction.living);
    return status;
}
