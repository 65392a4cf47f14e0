/* The counts that the CPU reads back after each frame: how many particles live in each row, and how many births
 * were dropped. All of it is GL. */
#pragma once

#include "runtime/scene/effect.h"

/* At the end of a frame. An idle world has no particles, and sends nothing. */
MoteStatus mote_count_readbacks_send(MoteWorld *world, bool is_idle);

/* Call at the start of a frame. It frees and compacts pages by the readback that is due, and waits only if the GPU
 * is that far behind. */
MoteStatus mote_count_readbacks_receive(MoteWorld *world);

/* Returns how many particles live, by the latest readback that has arrived. Nothing that is simulated depends on
 * this. */
double mote_count_readbacks_peek(MoteWorld *world);

/* The same for one emitter, or UINT32_MAX if no readback has arrived. */
uint32_t mote_count_readbacks_peek_row(MoteWorld *world, const MoteEmitterBatch *batch, uint32_t row);

/* Waits for the GPU, and brings each batch's `fault` up to date. */
MoteStatus mote_count_readbacks_await_faults(MoteWorld *world);

/* An emitter's counters in a readback that has arrived. They are zeroes if it is not in that one. */
const uint32_t *mote_counters_at(const MoteWorld *world, const MoteEmitter *emitter, uint32_t frame);

/* The rest are for snapshots, which hold this many of each set of counters. */
enum { MOTE_SAVED_COUNTERS = 3 };

/* Waits for the latest readbacks, so that the world's totals include them. */
void mote_count_readbacks_await(MoteWorld *world);

MoteStatus mote_count_readbacks_forget(MoteWorld *world);

/* Puts an emitter's saved counters back in a readback, after `mote_count_readbacks_forget`. */
MoteStatus mote_count_readbacks_restore(MoteWorld *world, MoteEmitter *emitter, uint32_t frame,
                                        const uint32_t *counters);

/* The latest readback that has arrived, if one has. If one is only awaited, the last that was due serves. */
typedef struct MotePeek {
    uint32_t frame;
    bool has_arrived, is_awaited;
} MotePeek;

/* GL. These two give one effect's share of `mote_count_readbacks_peek`. Only the first uses GL. */
MotePeek mote_count_readbacks_begin_peek(MoteWorld *world);
double mote_count_readbacks_peek_effect(const MoteWorld *world, MotePeek found, const MoteEffect *effect);
