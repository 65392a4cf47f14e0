/* Pages that the CPU has set aside for one row's children. The GPU fills them in order, and keeps a cursor, so that no
 * birth waits for the CPU. When a report shows that the cursor has passed a page, the row's chain adopts it. */
#pragma once

#include "runtime/gpu/particles/page_list.h"

/* All zeroes is one that is closed. */
typedef struct MoteNursery {
    MOTE_ARRAY(uint32_t) pages; /* from the one that the cursor is in */
    uint32_t cursor;            /* by the last report. It counts slots, and wraps */
} MoteNursery;

/* Makes sure of this many pages, and gives back a great excess over those and the ones that the GPU may have
 * filled. If it fails, it keeps those that it got. */
MoteStatus mote_nursery_stock(MoteGpu *gpu, MotePool *pool, MoteNursery *nursery, uint32_t pages, uint32_t promised);

/* As `mote_chain_list`. */
static inline uint32_t mote_nursery_list(const MoteNursery *nursery, uint32_t *numbers) {
    if (nursery->pages.count) memcpy(numbers, nursery->pages.items, nursery->pages.count * sizeof *numbers);
    return nursery->pages.count;
}

/* What the GPU did to a nursery in one frame. */
typedef struct MoteNursing {
    uint32_t cursor;
    const MotePageHeader *header; /* of the pages that it opened */
    double expiry;
    uint32_t frame; /* in which the CPU hears of it */
} MoteNursing;

void mote_nursery_follow(MotePool *pool, MoteNursery *nursery, MoteChain *chain, MoteNursing nursing);

/* The chain takes the page that is partly filled, and the pool the rest. */
void mote_nursery_close(MotePool *pool, MoteNursery *nursery, MoteChain *chain, uint32_t frame);
