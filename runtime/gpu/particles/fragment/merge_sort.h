/* The fragment back end's sort: see shaders/backends/fragment/passes/merge_sort.frag. */
#pragma once

#include "runtime/gpu/gl/device.h"

typedef struct MoteMergeSort {
    uint32_t pairs;
    uint32_t longest; /* of the groups that they are sorted in */
    uint32_t wanted;  /* only this many of the first of each group must come out right */
} MoteMergeSort;

/* Gives the buffer that the pairs are to be written to. */
MoteStatus mote_merge_sort_begin(MoteGpu *gpu, uint32_t pairs, const MoteBuffer **buffer);

/* Gives the buffer that they have been sorted into, which is bound at BINDING_PAIRS. `sorted` may be null. */
MoteStatus mote_merge_sort_run(MoteGpu *gpu, MoteMergeSort sort, const MoteBuffer **sorted);
