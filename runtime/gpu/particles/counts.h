/* The numbers that the GPU keeps for each row of a batch, as shaders/storage/counts.glsl lays them out. */
#pragma once

#include "runtime/gpu/gl/device.h"

typedef MOTE_ARRAY(uint32_t) MoteRowList;

typedef struct MoteCounts {
    MoteBuffer buffer;
    uint32_t rows;            /* how many each counter array has room for */
    MoteRowList emptied;      /* rows whose living are still to be zeroed */
    MoteRowList child_resets; /* the same, for their cursors and children */
} MoteCounts;

/* The buffer's first word is the fault. */
static inline size_t mote_count_offset(const MoteCounts *counts, uint32_t counter, uint32_t row) {
    return (1 + (size_t)counter * counts->rows + row) * sizeof(uint32_t);
}

MoteStatus mote_counts_bind(MoteGpu *gpu, MoteCounts *counts, uint32_t rows);
void mote_counts_clear_fault(const MoteCounts *counts);

/* Works off the lists of rows. */
void mote_counts_flush(MoteCounts *counts);

/* The lists keep their room. */
void mote_counts_release(MoteGpu *gpu, MoteCounts *counts);
