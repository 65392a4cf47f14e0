#include "runtime/gpu/particles/pages/page_reserve.h"

#include <math.h>

enum { SPARE_PAGES = 2 };

MoteStatus mote_page_reserve_fit(MoteGpu *gpu, MotePool *pool, MotePageReserve *page_reserve, uint32_t pages,
                                 uint32_t promised, bool is_exact) {
    uint32_t kept = MOTE_MAX(pages, promised);
    if (page_reserve->pages.count > 2 * kept + SPARE_PAGES) {
        while (page_reserve->pages.count > kept)
            mote_pool_give_back(pool, page_reserve->pages.items[--page_reserve->pages.count]);
    }
    /* Children that may never be born must leave room for all else. */
    double page_bytes = (is_exact ? 1 : 2) * (double)mote_page_bytes(pool->stride);
    if (pages > page_reserve->pages.count)
        MOTE_TRY(mote_gpu_afford(gpu, (pages - page_reserve->pages.count) * page_bytes));
    MOTE_TRY(MOTE_RESERVE(page_reserve->pages, pages));
    for (; page_reserve->pages.count < pages; page_reserve->pages.count++) {
        MOTE_TRY(mote_pool_take(gpu, pool, pages - page_reserve->pages.count,
                                &page_reserve->pages.items[page_reserve->pages.count]));
    }
    return MOTE_OK;
}

MoteStatus mote_page_reserve_defragment(MoteGpu *gpu, MotePool *pool, MotePageReserve *page_reserve, uint32_t *moves) {
    for (uint32_t i = 0; i < page_reserve->pages.count && *moves != 0; i++) {
        uint32_t old = page_reserve->pages.items[i];
        MOTE_TRY(mote_pool_move_down(gpu, pool, &page_reserve->pages.items[i]));
        *moves -= page_reserve->pages.items[i] != old;
    }
    return MOTE_OK;
}

static void adopt(MotePool *pool, MotePageList *page_list, uint32_t number, uint32_t frame) {
    mote_pool_page(pool, number)->touched = frame;
    mote_page_list_link(pool, page_list, number);
}

void mote_page_reserve_apply_usage(MotePool *pool, MotePageReserve *page_reserve, MotePageList *page_list,
                                   MoteReserveUsage reserve_usage) {
    if (reserve_usage.cursor == page_reserve->cursor) return;
    uint32_t from = page_reserve->cursor % PAGE_SLOTS;
    uint32_t to = from + (reserve_usage.cursor - page_reserve->cursor);
    /* Only a damaged snapshot can claim more. */
    if (to / PAGE_SLOTS >= page_reserve->pages.count) return;
    for (uint32_t i = 0; i * PAGE_SLOTS < to; i++) {
        MotePage *page = mote_pool_page(pool, page_reserve->pages.items[i]);
        bool was_opened = i * PAGE_SLOTS >= from;
        /* This is no edit: the GPU has written the same. */
        if (was_opened) page->header = *reserve_usage.header;
        page->header.index = page_reserve->pages.items[i] % MOTE_SLAB_PAGES;
        page->expiry = was_opened ? reserve_usage.expiry : fmax(page->expiry, reserve_usage.expiry);
        if (i < to / PAGE_SLOTS) adopt(pool, page_list, page_reserve->pages.items[i], reserve_usage.frame);
    }
    MOTE_DROP_FIRST(page_reserve->pages, to / PAGE_SLOTS);
    page_reserve->cursor = reserve_usage.cursor;
}

void mote_page_reserve_close(MotePool *pool, MotePageReserve *page_reserve, MotePageList *page_list, uint32_t frame) {
    uint32_t opened = page_reserve->pages.count && page_reserve->cursor % PAGE_SLOTS != 0;
    if (opened) adopt(pool, page_list, page_reserve->pages.items[0], frame);
    for (uint32_t i = opened; i < page_reserve->pages.count; i++)
        mote_pool_give_back(pool, page_reserve->pages.items[i]);
    MOTE_FREE(page_reserve->pages);
    page_reserve->cursor = 0;
}
