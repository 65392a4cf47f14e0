/* The counters that the GPU keeps for each emitter instance, as shaders/storage/counts.glsl lays them out. A set of
 * counters has a number from 1, and starts at zero. */
#pragma once

#include "runtime/gpu/gl/device.h"

/* All zeroes is none. */
typedef struct MoteCounts {
    MoteBuffer buffer;
    uint32_t end;                 /* past the highest number that has been given out */
    MOTE_ARRAY(uint32_t) unused;  /* numbers below that */
    MOTE_ARRAY(uint8_t) to_clear; /* by number, a bit for each counter that is still to be zeroed */
    MOTE_ARRAY(uint32_t) clears;  /* the numbers that have any such bit */
    MOTE_ARRAY(uint32_t) awaited; /* all of the counters, as `mote_counts_await` last read them */

    /* The fragment back end's kernels count into these, and they are added to the counters before those are read. */
    MoteBuffer tallies;
    bool has_tallies;
} MoteCounts;

enum { MOTE_COUNTER_SET_BYTES = COUNTER_WORDS * sizeof(uint32_t) };

static inline uint32_t mote_counter_word(uint32_t number, uint32_t counter) { return number * COUNTER_WORDS + counter; }

MoteStatus mote_counts_take(MoteCounts *counts, uint32_t *number);

/* These two do nothing for the number 0. Giving back the last set frees all memory. `mask` has a bit for each counter.
 */
void mote_counts_give_back(MoteGpu *gpu, MoteCounts *counts, uint32_t number);
void mote_counts_clear(MoteCounts *counts, uint32_t number, uint32_t mask);

/* Brings the buffer up to date, which may take a dispatch, and binds it. */
MoteStatus mote_counts_bind(MoteGpu *gpu, MoteCounts *counts);

/* Gives the tallies, for a kernel to count into. */
MoteStatus mote_counts_open_tallies(MoteGpu *gpu, MoteCounts *counts, const MoteBuffer **tallies);

/* Keeps the counters as they are now, for `living_before_births` in the shaders. */
MoteStatus mote_counts_keep(MoteGpu *gpu, MoteCounts *counts);

/* It waits for the GPU. */
MoteStatus mote_counts_read(MoteGpu *gpu, MoteCounts *counts, uint32_t number, uint32_t counters[COUNTER_WORDS]);

/* The same for every set. */
MoteStatus mote_counts_await(MoteGpu *gpu, MoteCounts *counts);
