#include "runtime/scene/paged/count_readbacks.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/scene/budget/budget.h"
#include "runtime/scene/paged/child_state.h"

enum { DROPPED_WORD, FIRST_ENTRY_WORD };

/* An entry's offset is that of its first row, and its fault is the word before. */
enum { FAULT_WORDS = 1 };

static const uint32_t READBACK_COUNTERS[MOTE_READBACK_COUNTERS] = {COUNTER_LIVING, COUNTER_CURSOR, COUNTER_CHILDREN};

/* A sparse batch takes an occupancy count once in this many frames. */
enum { OCCUPANCY_PERIOD = 8 };

static MoteStatus plan_entry(MoteWorld *world, MoteEmitterBatch *batch, uint32_t *words) {
    MoteReadbackEntry *entry = &batch->readback_entries[world->frame % MOTE_READBACK_LAG];
    *entry = (MoteReadbackEntry){0};
    if (mote_gpu_batch_is_empty(&batch->gpu_batch)) return MOTE_OK;
    MOTE_TRY(mote_counts_bind(&world->gpu, &batch->gpu_batch.counts, batch->gpu_batch.row_count));
    *words += FAULT_WORDS;
    *entry = (MoteReadbackEntry){
        .frame = world->frame,
        .offset = *words,
        .rows = batch->gpu_batch.row_count,
        .counters = batch->child_states ? MOTE_READBACK_COUNTERS : 1,
        .has_occupancy = batch->sparse && world->frame % OCCUPANCY_PERIOD == 0,
    };
    uint32_t pages = 0;
    if (entry->has_occupancy) MOTE_TRY(mote_gpu_batch_plan_occupancy(&batch->gpu_batch, &batch->occupancy, &pages));
    *words += entry->counters * entry->rows + pages;
    return MOTE_OK;
}

static void write_entry(MoteWorld *world, const MoteEmitterBatch *batch, const MoteBuffer *buffer) {
    const MoteReadbackEntry *entry = &batch->readback_entries[world->frame % MOTE_READBACK_LAG];
    if (entry->frame != world->frame) return;
    const MoteCounts *counts = &batch->gpu_batch.counts;
    for (uint32_t i = 0; i < MOTE_MIN(entry->counters, MOTE_READBACK_COUNTERS); i++) {
        size_t fault = i == 0 ? FAULT_WORDS * sizeof(uint32_t) : 0;
        mote_buffer_copy(&counts->buffer, mote_count_offset(counts, READBACK_COUNTERS[i], 0) - fault, buffer,
                         mote_counter_word(entry, i) * sizeof(uint32_t) - fault,
                         entry->rows * sizeof(uint32_t) + fault);
    }
    if (entry->has_occupancy)
        mote_gpu_batch_take_occupancy(&world->gpu, &batch->gpu_batch, buffer,
                                      mote_counter_word(entry, entry->counters));
}

MoteStatus mote_count_readbacks_send(MoteWorld *world) {
    MoteReadback *readback = &world->readbacks[world->frame % MOTE_READBACK_LAG];
    world->born_by_readback[world->frame % MOTE_READBACK_LAG] = world->born;
    mote_budgets_end_frame(world);
    uint32_t words = FIRST_ENTRY_WORD;
    MOTE_FOR_BATCHES(world, effect, batch) MOTE_TRY(plan_entry(world, batch, &words));
    if (words == FIRST_ENTRY_WORD) return mote_readback_begin(&world->gpu, readback, 0);
    MOTE_TRY(mote_readback_begin(&world->gpu, readback, words));
    mote_buffer_copy(&world->gpu.dropped, 0, &readback->buffer, DROPPED_WORD, sizeof(uint32_t));
    MOTE_FOR_BATCHES(world, effect, batch) write_entry(world, batch, &readback->buffer);
    mote_readback_send(readback);
    return MOTE_OK;
}

/* The GPU's total may arrive in any order, since a peek can run ahead of the readback that is due. */
static const uint32_t *read_readback(MoteWorld *world, uint32_t frame, bool wait) {
    MoteReadback *readback = &world->readbacks[frame % MOTE_READBACK_LAG];
    if (!mote_readback_arrived(readback, wait)) return NULL;
    if (mote_is_before(world->gpu_dropped_frame, frame)) {
        world->dropped += readback->words.items[DROPPED_WORD] - world->gpu_dropped;
        world->gpu_dropped = readback->words.items[DROPPED_WORD];
        world->gpu_dropped_frame = frame;
    }
    return readback->words.items;
}

/* Whether a readback from this frame counted some or all of the particles that the emitter has now. */
static bool is_read_back(const MoteEmitterBatch *batch, uint32_t row, uint32_t frame) {
    const MoteEmitter *emitter = &batch->emitters.items[row];
    return (emitter->page_list.pages || emitter->child_state ||
            (batch->gpu_batch.pipeline->stateless && emitter->started)) &&
           !mote_is_before(frame, emitter->first_frame);
}

static void note_fault(MoteEmitterBatch *batch, uint32_t fault) {
    if (fault == 0) return;
    batch->fault = fault;
    mote_counts_clear_fault(&batch->gpu_batch.counts);
}

static void take_fault(MoteEmitterBatch *batch, const uint32_t *words, uint32_t frame) {
    const MoteReadbackEntry *entry = &batch->readback_entries[frame % MOTE_READBACK_LAG];
    if (entry->frame == frame && !mote_is_before(frame, batch->code_frame))
        note_fault(batch, words[entry->offset - FAULT_WORDS]);
}

/* A batch with no pages is left out of a readback, and has no living particles. */
static void receive_child_state(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch,
                                const uint32_t *words) {
    uint32_t frame = world->frame - MOTE_READBACK_LAG;
    const MoteReadbackEntry *entry = &batch->readback_entries[frame % MOTE_READBACK_LAG];
    for (uint32_t row = 0; batch->child_states && row < effect->rows.count; row++) {
        if (!batch->emitters.items[row].child_state) continue;
        MoteChildCounts readback = {.frame = frame};
        if (words && entry->frame == frame && entry->counters > 1 && row < entry->rows) {
            readback.living = words[mote_counter_word(entry, 0) + row];
            readback.cursor = words[mote_counter_word(entry, 1) + row];
            readback.children = words[mote_counter_word(entry, 2) + row];
        }
        mote_child_state_receive(world, batch, effect->rows.items[row], readback);
    }
}

static MoteStatus receive_entry(MoteWorld *world, MoteEffect *effect, MoteEmitterBatch *batch, const uint32_t *words,
                                double *total) {
    uint32_t frame = world->frame - MOTE_READBACK_LAG;
    const MoteReadbackEntry *entry = &batch->readback_entries[frame % MOTE_READBACK_LAG];
    batch->sparse = false;
    if (entry->frame != frame) return MOTE_OK;
    take_fault(batch, words, frame);
    batch->occupancy.frame = frame;
    batch->occupancy.living = words + mote_counter_word(entry, entry->counters);
    bool is_charged = mote_may_be_charged(world, effect) && !batch->gpu_batch.pipeline->stateless;

    for (uint32_t row = 0; row < MOTE_MIN(entry->rows, effect->rows.count); row++) {
        MoteEmitter *emitter = &batch->emitters.items[row];
        if (!is_read_back(batch, row, frame)) continue;
        uint32_t living = words[entry->offset + row];
        *total += living;
        MoteBudget *budget = is_charged ? mote_budget_of(world, effect->rows.items[row]) : NULL;
        if (budget) budget->lost -= living;
        if (living == 0 && !mote_is_before(frame, emitter->birth_frame)) {
            mote_page_list_clear(&batch->gpu_batch.pool, &emitter->page_list);
        } else if (emitter->page_list.pages > 3 && living < (emitter->page_list.pages - 3) * (uint64_t)PAGE_SLOTS / 2) {
            batch->sparse = true;
            if (entry->has_occupancy)
                MOTE_TRY(mote_page_list_compact(&batch->gpu_batch.pool, &emitter->page_list, &batch->occupancy,
                                                world->frame));
        }
    }
    return MOTE_OK;
}

MoteStatus mote_count_readbacks_receive(MoteWorld *world) {
    uint32_t frame = world->frame - MOTE_READBACK_LAG;
    const uint32_t *words = read_readback(world, frame, true);
    double living = 0;
    mote_budgets_begin_readback(world);
    MOTE_FOR_BATCHES(world, effect, batch) {
        receive_child_state(world, effect, batch, words);
        if (words) MOTE_TRY(receive_entry(world, effect, batch, words, &living));
    }
    world->last_seen_living = living;
    world->lost = world->born_by_readback[frame % MOTE_READBACK_LAG] - living;
    return MOTE_OK;
}

double mote_count_readbacks_peek(MoteWorld *world) {
    uint32_t frame = world->frame - 1;
    const uint32_t *words = read_readback(world, frame, false);
    if (!words) words = read_readback(world, --frame, false);
    if (!words) return world->readbacks[frame % MOTE_READBACK_LAG].fence ? world->last_seen_living : 0;

    double living = 0;
    MOTE_FOR_BATCHES(world, effect, batch) {
        const MoteReadbackEntry *entry = &batch->readback_entries[frame % MOTE_READBACK_LAG];
        for (uint32_t row = 0; entry->frame == frame && row < MOTE_MIN(entry->rows, effect->rows.count); row++) {
            if (is_read_back(batch, row, frame)) living += words[entry->offset + row];
        }
    }
    return living;
}

uint32_t mote_count_readbacks_peek_row(MoteWorld *world, const MoteEmitterBatch *batch, uint32_t row) {
    uint32_t frame = world->frame - 1;
    const uint32_t *words = read_readback(world, frame, false);
    if (!words) words = read_readback(world, --frame, false);
    const MoteReadbackEntry *entry = &batch->readback_entries[frame % MOTE_READBACK_LAG];
    if (!words) return world->readbacks[frame % MOTE_READBACK_LAG].fence ? UINT32_MAX : 0;
    return entry->frame == frame && row < entry->rows && is_read_back(batch, row, frame) ? words[entry->offset + row]
                                                                                         : 0;
}

void mote_count_readbacks_await_faults(MoteWorld *world) {
    MOTE_FOR_BATCHES(world, effect, batch) {
        if (!batch->definition->can_fault) continue;
        for (uint32_t frame = world->frame - MOTE_READBACK_LAG; frame != world->frame; frame++) {
            const uint32_t *words = read_readback(world, frame, true);
            if (words) take_fault(batch, words, frame);
        }
        uint32_t fault = 0;
        mote_gpu_barrier();
        if (batch->gpu_batch.counts.buffer.name)
            mote_buffer_read(&batch->gpu_batch.counts.buffer, 0, &fault, sizeof fault);
        note_fault(batch, fault);
    }
}

void mote_count_readbacks_await(MoteWorld *world) {
    for (uint32_t frame = world->frame - MOTE_READBACK_LAG; frame != world->frame; frame++)
        read_readback(world, frame, true);
}

const uint32_t *mote_count_readbacks_pending(MoteWorld *world, const MoteEmitterBatch *batch, int age,
                                             MoteReadbackEntry *entry) {
    uint32_t frame = world->frame - MOTE_READBACK_LAG + (uint32_t)age;
    const uint32_t *words = read_readback(world, frame, true);
    *entry = batch->readback_entries[frame % MOTE_READBACK_LAG];
    if (!words || entry->frame != frame) *entry = (MoteReadbackEntry){0};
    if (age == 0 && world->has_received) entry->has_occupancy = false;
    return words;
}

MoteStatus mote_count_readbacks_forget(MoteWorld *world) {
    mote_buffer_zero(&world->gpu.dropped, 0, sizeof(uint32_t));
    world->gpu_dropped = 0;
    world->gpu_dropped_frame = world->frame - 1;
    world->last_seen_living = 0;
    MOTE_FOR_BATCHES(world, effect, batch) {
        memset(batch->readback_entries, 0, sizeof batch->readback_entries);
        batch->code_frame = world->frame;
    }
    for (int i = 0; i < MOTE_READBACK_LAG; i++) MOTE_TRY(mote_readback_begin(&world->gpu, &world->readbacks[i], 0));
    return MOTE_OK;
}

MoteStatus mote_count_readbacks_restore(MoteWorld *world, MoteEmitterBatch *batch, int age, MoteReadbackEntry *entry,
                                        uint32_t **words) {
    entry->frame = world->frame - MOTE_READBACK_LAG + (uint32_t)age;
    MoteReadback *readback = &world->readbacks[entry->frame % MOTE_READBACK_LAG];
    uint32_t start = readback->words.count;
    uint32_t pages = 0;
    if (entry->has_occupancy) MOTE_TRY(mote_gpu_batch_plan_occupancy(&batch->gpu_batch, &batch->occupancy, &pages));
    entry->offset = MOTE_MAX(start, (uint32_t)FIRST_ENTRY_WORD) + FAULT_WORDS;
    entry->rows = batch->gpu_batch.row_count;
    uint32_t end = mote_counter_word(entry, entry->counters) + pages;
    MOTE_TRY(MOTE_RESERVE(readback->words, end));
    memset(readback->words.items + start, 0, (end - start) * sizeof(uint32_t));
    readback->words.count = end;
    batch->readback_entries[entry->frame % MOTE_READBACK_LAG] = *entry;
    *words = readback->words.items;
    return MOTE_OK;
}
