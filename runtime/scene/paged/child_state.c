#include "runtime/scene/paged/child_state.h"

#include "runtime/scene/budget/child_quota.h"
#include "runtime/scene/emission/schedule.h"

/* A child's page outlasts its first step, however short its life. */
static const double SHORTEST_STAY = 1e-4;

/* How much of its pace a frame with fewer children leaves. */
static const double PACE_MEMORY = 0.97;

uint32_t mote_emitter_list_pages(const MotePool *pool, const MoteEmitter *emitter, uint32_t *numbers) {
    for (MotePageWalk walk = {0}; mote_page_walk_next(&walk, pool, emitter);) *numbers++ = walk.page;
    return mote_emitter_pages(emitter);
}

bool mote_emitter_batch_has_pages(const MoteEffect *effect, const MoteEmitterBatch *batch) {
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        if (mote_emitter_pages(&batch->emitters.items[row])) return true;
    }
    return false;
}

MoteStatus mote_child_state_allocate(MoteEmitterBatch *batch, MoteEmitter *emitter) {
    if (emitter->child_state) return MOTE_OK;
    emitter->child_state = calloc(1, sizeof *emitter->child_state);
    if (!emitter->child_state) return MOTE_FAIL_MEMORY();
    emitter->child_state->living = (double)emitter->page_list.slots;
    batch->child_states++;
    return MOTE_OK;
}

MoteFrameInFlight *mote_child_state_frame(MoteChildState *child_state, uint32_t frame) {
    MoteFrameInFlight *in_flight = &child_state->frames_in_flight[frame % MOTE_READBACK_LAG];
    if (in_flight->frame != frame) *in_flight = (MoteFrameInFlight){.frame = frame};
    return in_flight;
}

double mote_child_state_known(const MoteChildState *child_state) {
    double known = child_state->living;
    for (int i = 0; i < MOTE_READBACK_LAG; i++) known += child_state->frames_in_flight[i].born;
    return known;
}

static bool has_reserve_out(const MoteChildState *child_state) {
    for (int i = 0; i < MOTE_READBACK_LAG; i++) {
        if (child_state->frames_in_flight[i].offered) return true;
    }
    return false;
}

bool mote_child_state_is_pending(const MoteChildState *child_state) {
    return mote_child_state_known(child_state) > 0 || has_reserve_out(child_state);
}

uint32_t mote_child_state_promised(const MoteChildState *child_state) {
    int32_t promised = 0;
    for (int i = 0; i < MOTE_READBACK_LAG; i++) {
        if (child_state->frames_in_flight[i].offered)
            promised = MOTE_MAX(promised, (int32_t)(child_state->frames_in_flight[i].most - child_state->children));
    }
    return (uint32_t)promised;
}

_Static_assert(MOTE_READBACK_LAG == 2, "mote_child_state_carry knows of two frames");

/* Only the latest frame is still in flight at the next step. What it was allowed includes what the other carried. */
void mote_child_state_carry(MoteChildState *child_state) {
    if (!child_state) return;
    MoteFrameInFlight *frames = child_state->frames_in_flight;
    int latest = !frames[0].offered || (frames[1].offered && mote_is_before(frames[0].frame, frames[1].frame));
    int32_t allowed = (int32_t)(frames[latest].most - child_state->children - frames[!latest].carried);
    if (frames[latest].offered && allowed > 0) frames[latest].carried = (uint32_t)allowed;
}

uint32_t mote_child_state_carried(const MoteChildState *child_state) {
    uint32_t carried = 0;
    for (int i = 0; i < MOTE_READBACK_LAG; i++) carried = MOTE_MAX(carried, child_state->frames_in_flight[i].carried);
    return carried;
}

double mote_emitter_most_living(const MoteEmitter *emitter) {
    const MoteChildState *child_state = emitter->child_state;
    if (!child_state) return mote_emitter_slots(emitter);
    return fmin(mote_emitter_slots(emitter), mote_child_state_known(child_state)) +
           mote_child_state_promised(child_state);
}

/* All pages that are opened in a frame get one header, so the CPU can tell each page's header from the cursors that
 * it reads back. */
static void choose_header(MoteChildState *child_state, const MoteEmitterBatch *batch, const MoteInstance *instance,
                          const ivec3 origin) {
    double clock = batch->emitters.items[instance->row].clock;
    MotePageHeader wanted = mote_new_header(batch->definition, instance->row, clock, origin);
    wanted.filled = PAGE_SLOTS;
    bool is_open = child_state->page_reserve.pages.count > 0 || has_reserve_out(child_state);
    if (is_open && mote_pages_agree(&child_state->header, &wanted) &&
        mote_page_seconds(&child_state->header, clock) < MOTE_PAGE_SECONDS)
        return;
    child_state->header = wanted;
    child_state->must_close = is_open;
}

/* Those that the cursor has passed or may skip, before any child that is still to be reported. */
static uint32_t wasted_slots(const MoteChildState *child_state) {
    uint32_t wasted = child_state->page_reserve.cursor % PAGE_SLOTS;
    for (int i = 0; i < MOTE_READBACK_LAG; i++) wasted += child_state->frames_in_flight[i].closes ? PAGE_SLOTS - 1 : 0;
    return wasted;
}

MoteStatus mote_child_state_reserve(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance,
                                    const ivec3 origin) {
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    MoteChildState *child_state = emitter->child_state;
    MoteFrameInFlight *in_flight = mote_child_state_frame(child_state, world->frame);
    if (!in_flight->offered) {
        choose_header(child_state, batch, instance, origin);
        in_flight->offered = true;
        in_flight->closes = child_state->must_close;
        in_flight->header = child_state->header;
        in_flight->most = child_state->children;
    }
    double life = fmax(mote_longest_life(batch->definition, instance->params), SHORTEST_STAY);
    life = fmax(life, fmaxf(child_state->header.birth_values[BIRTH_VALUE_LIFETIME][0],
                            child_state->header.birth_values[BIRTH_VALUE_LIFETIME][1]));
    in_flight->expiry = fmax(in_flight->expiry, emitter->clock + life);

    uint32_t wasted = wasted_slots(child_state);
    uint32_t allowed = (uint32_t)child_state->expected;
    /* The cursor never reaches the end of the last page, so a page reserve that is in use always has a page. */
    uint32_t pages =
        mote_quota_pages(world, batch, instance, (wasted + 1) / PAGE_SLOTS + 1, (wasted + allowed) / PAGE_SLOTS + 1);
    uint32_t promised = (wasted + mote_child_state_promised(child_state)) / PAGE_SLOTS + 1;
    MoteStatus status = mote_page_reserve_fit(&world->gpu, batch->gpu_batch.pool, &child_state->page_reserve, pages,
                                              promised, child_state->awaits_count);
    uint32_t slots = child_state->page_reserve.pages.count * PAGE_SLOTS;
    child_state->most = child_state->children + MOTE_MIN(allowed, slots - MOTE_MIN(slots, wasted + 1));
    if ((int32_t)(child_state->most - in_flight->most) > 0) in_flight->most = child_state->most;
    in_flight->quota = (MoteQuota){child_state->quota.share * (child_state->most - child_state->children),
                                   child_state->quota.of_memory};
    return status;
}

void mote_child_state_unschedule(const MotePool *pool, MoteChildState *child_state) {
    if (child_state->page_reserve.pages.count)
        mote_pool_page(pool, child_state->page_reserve.pages.items[0])->expiry = INFINITY;
    for (int i = 0; i < MOTE_READBACK_LAG; i++) child_state->frames_in_flight[i].expiry = INFINITY;
}

static void close_page_reserve(MoteWorld *world, MoteEmitterBatch *batch, uint32_t row) {
    MoteEmitter *emitter = &batch->emitters.items[row];
    MoteChildState *child_state = emitter->child_state;
    bool was_used = child_state->page_reserve.pages.count > 0;
    mote_page_reserve_close(batch->gpu_batch.pool, &child_state->page_reserve, &emitter->page_list, world->frame);
    if (was_used)
        mote_counts_clear(&world->shared.counts, emitter->counters, 1U << COUNTER_CURSOR | 1U << COUNTER_CHILDREN);
    emitter->next_id += child_state->children;
    child_state->children = 0;
}

void mote_child_state_receive(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance,
                              MoteChildCounts readback) {
    uint32_t row = instance->row;
    MoteEmitter *emitter = &batch->emitters.items[row];
    MoteChildState *child_state = emitter->child_state;
    MoteFrameInFlight *in_flight = &child_state->frames_in_flight[readback.frame % MOTE_READBACK_LAG];
    if (in_flight->frame == readback.frame) {
        child_state->living = readback.living;
        if (in_flight->offered && child_state->page_reserve.pages.count) {
            MoteReserveUsage reserve_usage = {readback.cursor, &in_flight->header, in_flight->expiry, world->frame};
            mote_page_reserve_apply_usage(batch->gpu_batch.pool, &child_state->page_reserve, &emitter->page_list,
                                          reserve_usage);
            child_state->pace = fmax(child_state->pace * PACE_MEMORY, readback.children - child_state->children);
            child_state->children = readback.children;
            if (in_flight->quota.share > 0 && (int32_t)(readback.children - in_flight->most) >= 0)
                mote_quota_exhausted(world, instance, in_flight->quota);
        }
        *in_flight = (MoteFrameInFlight){0};
    }
    if (has_reserve_out(child_state)) return;
    close_page_reserve(world, batch, row);
    if (!mote_has_child_state(batch->definition)) mote_child_state_free(world, batch, row);
}

void mote_child_state_free(MoteWorld *world, MoteEmitterBatch *batch, uint32_t row) {
    MoteEmitter *emitter = &batch->emitters.items[row];
    if (!emitter->child_state) return;
    close_page_reserve(world, batch, row);
    free(emitter->child_state);
    emitter->child_state = NULL;
    batch->child_states--;
}
