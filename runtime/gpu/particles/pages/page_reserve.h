/* A page reserve is the pages that the CPU has set aside for one row's children. The GPU fills them in order and
 * keeps a cursor, so no birth waits for the CPU. When a readback shows that the cursor has passed a page, that page
 * joins the row's page list. */
#pragma once

#include "runtime/gpu/particles/pages/page_list.h"

/* All zeroes is one that is closed. */
typedef struct MotePageReserve {
    MOTE_ARRAY(uint32_t) pages; /* from the one that the cursor is in */
    uint32_t cursor;            /* as of the last readback. It counts slots, and wraps */
} MotePageReserve;

/* Makes sure of this many pages, and gives back a great excess over those and the ones that the GPU may have
 * filled. `is_exact` says that all of them will be used. If it fails, it keeps those that it got. */
MoteStatus mote_page_reserve_fit(MoteGpu *gpu, MotePool *pool, MotePageReserve *page_reserve, uint32_t pages,
                                 uint32_t promised, bool is_exact);

/* Moves down up to `moves` of the pages that fragment the pool, and takes those from `moves`. */
MoteStatus mote_page_reserve_defragment(MoteGpu *gpu, MotePool *pool, MotePageReserve *page_reserve, uint32_t *moves);

/* How much of a page reserve the GPU used in one frame. */
typedef struct MoteReserveUsage {
    uint32_t cursor;
    const MotePageHeader *header; /* of the pages that it opened */
    double expiry;
    uint32_t frame; /* in which the CPU hears of it */
} MoteReserveUsage;

void mote_page_reserve_apply_usage(MotePool *pool, MotePageReserve *page_reserve, MotePageList *page_list,
                                   MoteReserveUsage reserve_usage);

/* Gives the partly filled page to the page list, and the unused pages back to the pool. */
void mote_page_reserve_close(MotePool *pool, MotePageReserve *page_reserve, MotePageList *page_list, uint32_t frame);
