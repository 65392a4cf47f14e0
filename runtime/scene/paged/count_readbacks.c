#include "runtime/scene/paged/count_readbacks.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/scene/budget/budget.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/occupancy.h"
#include "runtime/scene/prefetch.h"
#include "runtime/scene/paged/triggers.h"

/* No emitter has the first set of counters, so a readback has the GPU's total of dropped births in its place. */
enum { DROPPED_WORD = 0 };

MoteStatus mote_count_readbacks_send(MoteWorld *world, bool is_idle) {
    MoteReadback *readback = &world->readbacks[world->frame % MOTE_READBACK_LAG];
    MoteCounts *counts = &world->shared.counts;
    world->born_by_readback[world->frame % MOTE_READBACK_LAG] = world->born;
    mote_budgets_end_frame(world);
    MOTE_TRY(mote_occupancy_send(world));
    MOTE_TRY(mote_readback_begin(&world->gpu, readback, is_idle ? 0 : counts->end * COUNTER_WORDS));
    if (readback->words.count == 0) return MOTE_OK;
    MOTE_TRY(mote_counts_bind(&world->gpu, counts));
    mote_buffer_copy(&world->gpu.dropped, 0, &readback->buffer, DROPPED_WORD, sizeof(uint32_t));
    mote_buffer_copy(&counts->buffer, MOTE_COUNTER_SET_BYTES, &readback->buffer, MOTE_COUNTER_SET_BYTES,
                     (size_t)(counts->end - 1) * MOTE_COUNTER_SET_BYTES);
    mote_readback_send(readback);
    return MOTE_OK;
}

/* Whether a frame's readback has any words. The GPU's total may arrive in any order, since a peek can run ahead of the
 * readback that is due. */
static bool read_readback(MoteWorld *world, uint32_t frame, bool wait) {
    MoteReadback *readback = &world->readbacks[frame % MOTE_READBACK_LAG];
    if (!mote_readback_arrived(readback, wait)) return false;
    if (mote_is_before(world->gpu_dropped_frame, frame)) {
        if (readback->words.items[DROPPED_WORD] != world->gpu_dropped) mote_triggers_explain_drops(world);
        world->dropped += readback->words.items[DROPPED_WORD] - world->gpu_dropped;
        world->gpu_dropped = readback->words.items[DROPPED_WORD];
        world->gpu_dropped_frame = frame;
    }
    return true;
}

const uint32_t *mote_counters_at(const MoteWorld *world, const MoteEmitter *emitter, uint32_t frame) {
    static const uint32_t zeroes[COUNTER_WORDS];
    const MoteReadback *readback = &world->readbacks[frame % MOTE_READBACK_LAG];
    uint32_t word = mote_counter_word(emitter->counters, 0);
    bool is_there = emitter->counters && word < readback->words.count && !mote_is_before(frame, emitter->counted_from);
    return is_there ? readback->words.items + word : zeroes;
}

/* Whether a readback from this frame counted some or all of the particles that the emitter has now. */
static bool is_read_back(const MoteEmitterBatch *batch, const MoteEmitter *emitter, uint32_t frame) {
    return (emitter->page_list.pages || emitter->child_state ||
            (emitter->started && batch->gpu_batch.pipeline->stateless)) &&
           !mote_is_before(frame, emitter->first_frame);
}

static void note_fault(MoteWorld *world, MoteEmitterBatch *batch, const MoteEmitter *emitter, uint32_t fault) {
    if (fault == 0) return;
    batch->fault = fault;
    world->may_have_faults = true;
    mote_counts_clear(&world->shared.counts, emitter->counters, 1U << COUNTER_FAULT);
}

static void take_fault(MoteWorld *world, MoteEmitterBatch *batch, const MoteEmitter *emitter, uint32_t frame) {
    if (!mote_is_before(frame, batch->code_frame))
        note_fault(world, batch, emitter, mote_counters_at(world, emitter, frame)[COUNTER_FAULT]);
}

static MoteStatus receive_row(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance, uint32_t row,
                              bool has_words, double *total) {
    uint32_t frame = world->frame - MOTE_READBACK_LAG;
    MoteEmitter *emitter = &batch->emitters.items[row];
    const uint32_t *counters = mote_counters_at(world, emitter, frame);
    uint32_t living = counters[COUNTER_LIVING];
    if (emitter->child_state) {
        mote_child_state_receive(
            world, batch, instance,
            (MoteChildCounts){frame, living, counters[COUNTER_CURSOR], counters[COUNTER_CHILDREN]});
    }
    if (counters[COUNTER_FAULT]) take_fault(world, batch, emitter, frame);
    if (!has_words || !is_read_back(batch, emitter, frame)) return MOTE_OK;

    *total += living;
    bool is_charged =
        world->budgets.count && mote_may_be_charged(world, instance->effect) && !batch->gpu_batch.pipeline->stateless;
    MoteBudget *budget = is_charged ? mote_budget_of(world, instance) : NULL;
    if (budget) budget->lost -= living;
    if (living == 0 && !mote_is_before(frame, emitter->birth_frame)) {
        mote_page_list_clear(batch->gpu_batch.pool, &emitter->page_list);
    } else if (emitter->page_list.pages > 3 && living < (emitter->page_list.pages - 3) * (uint64_t)PAGE_SLOTS / 2) {
        batch->sparse = world->has_sparse_batches = true;
        return mote_occupancy_compact(world, batch, emitter);
    }
    return MOTE_OK;
}

MoteStatus mote_count_readbacks_receive(MoteWorld *world) {
    uint32_t frame = world->frame - MOTE_READBACK_LAG;
    bool has_words = read_readback(world, frame, true);
    double living = 0;
    mote_budgets_begin_readback(world);
    world->has_sparse_batches = false;
    MOTE_FOR_BATCHES(world, effect, batch) {
        if (batch == effect->batches) mote_prefetch_effects(world, effect_index, MOTE_PASS_COUNTING);
        batch->sparse = false;
        double before = living;
        for (uint32_t row = 0; row < effect->rows.count; row++) {
            if (effect->rows.items[row])
                MOTE_TRY(receive_row(world, batch, effect->rows.items[row], row, has_words, &living));
        }
        batch->gpu_batch.last_seen_living = (uint32_t)fmin(living - before, UINT32_MAX);
    }
    world->last_seen_living = living;
    world->lost = world->born_by_readback[frame % MOTE_READBACK_LAG] - living;
    return MOTE_OK;
}

/* Finds the latest readback that has arrived with any words. */
static bool peek(MoteWorld *world, uint32_t *frame) {
    *frame = world->frame - 1;
    return read_readback(world, *frame, false) || read_readback(world, --*frame, false);
}

static uint32_t living_at(const MoteWorld *world, const MoteEmitterBatch *batch, uint32_t row, uint32_t frame) {
    const MoteEmitter *emitter = &batch->emitters.items[row];
    return is_read_back(batch, emitter, frame) ? mote_counters_at(world, emitter, frame)[COUNTER_LIVING] : 0;
}

double mote_count_readbacks_peek(MoteWorld *world) {
    uint32_t frame = 0;
    if (!peek(world, &frame)) return world->readbacks[frame % MOTE_READBACK_LAG].fence ? world->last_seen_living : 0;
    double living = 0;
    MOTE_FOR_BATCHES(world, effect, batch) {
        for (uint32_t row = 0; row < effect->rows.count; row++) living += living_at(world, batch, row, frame);
    }
    return living;
}

MotePeek mote_count_readbacks_begin_peek(MoteWorld *world) {
    MotePeek found = {0};
    found.has_arrived = peek(world, &found.frame);
    found.is_awaited = !found.has_arrived && world->readbacks[found.frame % MOTE_READBACK_LAG].fence;
    return found;
}

double mote_count_readbacks_peek_effect(const MoteWorld *world, MotePeek found, const MoteEffect *effect) {
    double living = 0;
    for (const MoteEmitterBatch *batch = effect->batches; effect->oldest && batch && batch->definition; batch++) {
        if (found.is_awaited) living += batch->gpu_batch.last_seen_living;
        for (uint32_t row = 0; found.has_arrived && row < effect->rows.count; row++)
            living += living_at(world, batch, row, found.frame);
    }
    return living;
}

uint32_t mote_count_readbacks_peek_row(MoteWorld *world, const MoteEmitterBatch *batch, uint32_t row) {
    uint32_t frame = 0;
    if (!peek(world, &frame)) return world->readbacks[frame % MOTE_READBACK_LAG].fence ? UINT32_MAX : 0;
    return living_at(world, batch, row, frame);
}

/* Draws may have added faults since the last readback. */
static MoteStatus await_faults_of(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        const MoteEmitter *emitter = &batch->emitters.items[instance->row];
        uint32_t counters[COUNTER_WORDS];
        MOTE_TRY(mote_counts_read(&world->gpu, &world->shared.counts, emitter->counters, counters));
        for (uint32_t frame = world->frame - MOTE_READBACK_LAG; frame != world->frame; frame++)
            take_fault(world, batch, emitter, frame);
        note_fault(world, batch, emitter, counters[COUNTER_FAULT]);
    }
    return MOTE_OK;
}

MoteStatus mote_count_readbacks_await_faults(MoteWorld *world) {
    mote_count_readbacks_await(world);
    MOTE_FOR_BATCHES(world, effect, batch) {
        if (batch->definition->can_fault) MOTE_TRY(await_faults_of(world, effect, batch));
    }
    return MOTE_OK;
}

void mote_count_readbacks_await(MoteWorld *world) {
    for (uint32_t frame = world->frame - MOTE_READBACK_LAG; frame != world->frame; frame++)
        read_readback(world, frame, true);
}

MoteStatus mote_count_readbacks_forget(MoteWorld *world) {
    mote_buffer_zero(&world->gpu.dropped, 0, sizeof(uint32_t));
    world->gpu_dropped = 0;
    world->gpu_dropped_frame = world->frame - 1;
    world->last_seen_living = 0;
    MOTE_FOR_BATCHES(world, effect, batch) {
        batch->has_occupancy = false;
        batch->gpu_batch.last_seen_living = 0;
        batch->code_frame = world->frame;
    }
    mote_readback_free(&world->gpu, &world->occupancy_readback);
    for (int i = 0; i < MOTE_READBACK_LAG; i++) MOTE_TRY(mote_readback_begin(&world->gpu, &world->readbacks[i], 0));
    return MOTE_OK;
}

MoteStatus mote_count_readbacks_restore(MoteWorld *world, MoteEmitter *emitter, uint32_t frame,
                                        const uint32_t *counters) {
    MoteReadback *readback = &world->readbacks[frame % MOTE_READBACK_LAG];
    uint32_t start = mote_counter_word(emitter->counters, 0);
    uint32_t end = MOTE_MAX(readback->words.count, start + COUNTER_WORDS);
    MOTE_TRY(MOTE_RESERVE(readback->words, end));
    memset(readback->words.items + readback->words.count, 0, (end - readback->words.count) * sizeof(uint32_t));
    memcpy(readback->words.items + start, counters, MOTE_SAVED_COUNTERS * sizeof(uint32_t));
    readback->words.count = end;
    emitter->counted_from = world->frame - MOTE_READBACK_LAG;
    return MOTE_OK;
}
