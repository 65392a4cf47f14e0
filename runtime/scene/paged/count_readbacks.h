/* The counts that the CPU reads back after each frame: how many particles live in each row, how many births were
 * dropped, and now and then how many live in each page. All of it is GL. */
#pragma once

#include "runtime/scene/effect.h"

/* At the end of a frame. */
MoteStatus mote_count_readbacks_send(MoteWorld *world);

/* Call at the start of a frame. It frees and compacts pages by the readback that is due, and waits only if the GPU
 * is that far behind. */
MoteStatus mote_count_readbacks_receive(MoteWorld *world);

/* Returns how many particles live, by the latest readback that has arrived. Nothing that is simulated depends on
 * this. */
double mote_count_readbacks_peek(MoteWorld *world);

/* The same for one emitter, or UINT32_MAX if no readback has arrived. */
uint32_t mote_count_readbacks_peek_row(MoteWorld *world, const MoteEmitterBatch *batch, uint32_t row);

/* Waits for the GPU, and brings each batch's `fault` up to date. */
void mote_count_readbacks_await_faults(MoteWorld *world);

/* The most that an entry has. */
enum { MOTE_READBACK_COUNTERS = 3 };

static inline uint32_t mote_counter_word(const MoteReadbackEntry *entry, uint32_t counter) {
    return entry->offset + counter * entry->rows;
}

static inline uint32_t mote_occupancy_word(const MoteEmitterBatch *batch, const MoteReadbackEntry *entry,
                                           uint32_t page) {
    return mote_counter_word(entry, entry->counters) + batch->occupancy.slab_starts.items[page >> MOTE_SLAB_BITS] +
           page % MOTE_SLAB_PAGES;
}

/* The rest are for snapshots, and all are GL. An `age` counts the latest readbacks from the oldest. */

/* Waits for those, so that the world's totals include them. */
void mote_count_readbacks_await(MoteWorld *world);

/* Returns a readback's words, and sets the batch's entry in them. The entry has no counters if the batch is not
 * there. */
const uint32_t *mote_count_readbacks_pending(MoteWorld *world, const MoteEmitterBatch *batch, int age,
                                             MoteReadbackEntry *entry);

MoteStatus mote_count_readbacks_forget(MoteWorld *world);

/* Rebuilds a readback, after `mote_count_readbacks_forget`. It adds an entry with the given counters and occupancy
 * count, and returns the words, in which the entry is all zeroes. */
MoteStatus mote_count_readbacks_restore(MoteWorld *world, MoteEmitterBatch *batch, int age, MoteReadbackEntry *entry,
                                        uint32_t **words);
