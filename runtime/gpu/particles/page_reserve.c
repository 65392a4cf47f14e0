#include "runtime/gpu/particles/page_reserve.h"

#include <math.h>

enum { SPARE_PAGES = 2 };

MoteStatus mote_nursery_stock(MoteGpu *gpu, MotePool *pool, MoteNursery *nursery, uint32_t pages, uint32_t promised) {
    uint32_t kept = MOTE_MAX(pages, promised);
    if (nursery->pages.count > 2 * kept + SPARE_PAGES) {
        while (nursery->pages.count > kept) mote_pool_release(pool, nursery->pages.items[--nursery->pages.count]);
    }
    /* Children that may never be born must leave room for all else. */
    if (pages > nursery->pages.count)
        MOTE_TRY(mote_gpu_afford(gpu, 2.0 * (pages - nursery->pages.count) * (double)mote_page_bytes(pool->columns)));
    MOTE_TRY(MOTE_RESERVE(nursery->pages, pages));
    for (; nursery->pages.count < pages; nursery->pages.count++) {
        MOTE_TRY(mote_pool_take(gpu, pool, pages - nursery->pages.count, &nursery->pages.items[nursery->pages.count]));
    }
    return MOTE_OK;
}

static void adopt(MotePool *pool, MoteChain *chain, uint32_t number, uint32_t frame) {
    mote_pool_page(pool, number)->touched = frame;
    mote_chain_link(pool, chain, number);
}

void mote_nursery_follow(MotePool *pool, MoteNursery *nursery, MoteChain *chain, MoteNursing nursing) {
    if (nursing.cursor == nursery->cursor) return;
    uint32_t from = nursery->cursor % PAGE_SLOTS;
    uint32_t to = from + (nursing.cursor - nursery->cursor);
    /* Only a damaged snapshot can claim more. */
    if (to / PAGE_SLOTS >= nursery->pages.count) return;
    for (uint32_t i = 0; i * PAGE_SLOTS < to; i++) {
        MotePage *page = mote_pool_page(pool, nursery->pages.items[i]);
        bool was_opened = i * PAGE_SLOTS >= from;
        /* This is no edit: the GPU has written the same. */
        if (was_opened) page->header = *nursing.header;
        page->header.index = nursery->pages.items[i] % MOTE_SLAB_PAGES;
        page->expiry = was_opened ? nursing.expiry : fmax(page->expiry, nursing.expiry);
        if (i < to / PAGE_SLOTS) adopt(pool, chain, nursery->pages.items[i], nursing.frame);
    }
    MOTE_DROP_FIRST(nursery->pages, to / PAGE_SLOTS);
    nursery->cursor = nursing.cursor;
}

void mote_nursery_close(MotePool *pool, MoteNursery *nursery, MoteChain *chain, uint32_t frame) {
    uint32_t opened = nursery->pages.count && nursery->cursor % PAGE_SLOTS != 0;
    if (opened) adopt(pool, chain, nursery->pages.items[0], frame);
    for (uint32_t i = opened; i < nursery->pages.count; i++) mote_pool_release(pool, nursery->pages.items[i]);
    MOTE_FREE(nursery->pages);
    nursery->cursor = 0;
}
