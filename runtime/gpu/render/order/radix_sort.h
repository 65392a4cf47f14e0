/* Sorts the particles of a draw list by their sort group, and within each by depth or age. Those that tie keep their
 * order. The list's marks and its drawn pages must be bound. */
#pragma once

#include "runtime/gpu/gl/device.h"

typedef struct MoteSort {
    uint32_t pairs; /* at most: only the GPU knows how many show */
    uint32_t groups, positions;
} MoteSort;

/* Binds the buffer that the pairs are to be written to. */
MoteStatus mote_sort_begin(MoteGpu *gpu, MoteSort sort);

/* Leaves the sorted pairs bound in that buffer's place. */
MoteStatus mote_sort_run(MoteGpu *gpu, MoteSort sort);
