#include "runtime/gpu/particles/pages/page_list.h"

#include <math.h>

#include "runtime/base/portable.h"

/* The GPU ends a life slightly early (see `outlived`), so a page is empty this long before its expiry too. */
static const double EXPIRY_SLACK = 1e-6;

static const uint32_t MOST_PREFETCHED = 64;

void mote_page_list_link(MotePool *pool, MotePageList *page_list, uint32_t number) {
    if (page_list->pages++ == 0) {
        page_list->first = number;
    } else {
        *mote_pool_next(pool, page_list->last) = number;
    }
    page_list->last = number;
    page_list->slots += mote_pool_page(pool, number)->header.filled;
}

static uint32_t unlink_first(const MotePool *pool, MotePageList *page_list) {
    uint32_t number = page_list->first;
    const MotePage *page = mote_pool_page(pool, number);
    page_list->first = *mote_pool_next(pool, number);
    page_list->pages--;
    page_list->slots -= page->header.filled;
    return number;
}

MoteStatus mote_page_list_extend(MoteGpu *gpu, MotePool *pool, MotePageList *page_list, const MotePageHeader *like,
                                 uint32_t expected) {
    uint32_t number = 0;
    MOTE_TRY(mote_pool_take(gpu, pool, expected, &number));
    MotePage *page = mote_pool_page(pool, number);
    page->header = *like;
    page->header.index = number % MOTE_SLAB_PAGES;
    page->expiry = -INFINITY;
    mote_page_list_link(pool, page_list, number);
    return MOTE_OK;
}

void mote_page_list_drop_first(MotePool *pool, MotePageList *page_list) {
    mote_pool_give_back(pool, unlink_first(pool, page_list));
}

void mote_page_list_expire(MotePool *pool, MotePageList *page_list, double clock) {
    while (page_list->pages && mote_pool_page(pool, page_list->first)->expiry <= clock + EXPIRY_SLACK) {
        mote_pool_give_back(pool, unlink_first(pool, page_list));
    }
}

/* A list's pages are far apart in memory, so they are all asked for before the first is changed. */
void mote_page_list_clear(MotePool *pool, MotePageList *page_list) {
    uint32_t number = page_list->first;
    for (uint32_t n = 0; n < MOTE_MIN(page_list->pages, MOST_PREFETCHED); n++, number = *mote_pool_next(pool, number)) {
        MOTE_PREFETCH(mote_pool_page(pool, number));
        MOTE_PREFETCH(&mote_pool_page(pool, number)->edited);
    }
    while (page_list->pages) mote_page_list_drop_first(pool, page_list);
}

void mote_page_list_unschedule(MotePool *pool, const MotePageList *page_list) {
    for (uint32_t n = 0, number = page_list->first; n < page_list->pages; n++, number = *mote_pool_next(pool, number)) {
        mote_pool_page(pool, number)->expiry = INFINITY;
    }
}

MoteStatus mote_page_list_defragment(MoteGpu *gpu, MotePool *pool, MotePageList *page_list, uint32_t *moves) {
    for (uint32_t n = 0, before = 0, number = page_list->first; n<page_list->pages && * moves> 0; n++) {
        uint32_t old = number;
        MOTE_TRY(mote_pool_move_down(gpu, pool, &number));
        if (number != old) {
            *(n == 0 ? &page_list->first : mote_pool_next(pool, before)) = number;
            if (page_list->last == old) page_list->last = number;
            --*moves;
        }
        before = number;
        number = *mote_pool_next(pool, number);
    }
    return MOTE_OK;
}

/* If a page is untouched since the occupancy count, its living can only have become fewer. Any other page counts as
 * full. */
static uint32_t living_at_most(const MotePool *pool, const MoteOccupancy *occupancy, uint32_t number) {
    if ((int32_t)(mote_pool_page(pool, number)->touched - occupancy->frame) > 0) return PAGE_SLOTS;
    return occupancy->living[mote_pool_page(pool, number)->counted];
}

/* Takes from the front of `rest` the pages that can join page `target`, and gives the job that moves them. */
static MoteMergeJob gather_neighbours(MotePool *pool, MotePageList *rest, const MoteOccupancy *occupancy,
                                      uint32_t target) {
    MotePage *page = mote_pool_page(pool, target);
    MoteMergeJob job = {.count = 1, .filled = living_at_most(pool, occupancy, target), .pages = {page->header.index}};
    while (rest->pages && job.count < MERGE_PAGES && job.filled < mote_page_room(&page->header)) {
        const MotePage *other = mote_pool_page(pool, rest->first);
        uint32_t living = living_at_most(pool, occupancy, rest->first);
        if (living > 0) {
            if (job.filled + living > mote_page_room(&page->header) || !mote_pages_agree(&page->header, &other->header))
                break;
            if (mote_pool_slab(pool, rest->first) != mote_pool_slab(pool, target)) break;
            job.pages[job.count++] = other->header.index;
            job.filled += living;
            job.epoch = other->header.epoch;
            page->expiry = fmax(page->expiry, other->expiry);
        }
        mote_pool_give_back(pool, unlink_first(pool, rest));
    }
    return job;
}

MoteStatus mote_page_list_compact(MotePool *pool, MotePageList *page_list, const MoteOccupancy *occupancy,
                                  uint32_t frame) {
    /* The memory is reserved first, so that the page list is never left half rebuilt. */
    for (uint32_t i = 0; i < pool->slabs.count; i++) {
        MoteSlab *slab = &pool->slabs.items[i];
        MOTE_TRY(MOTE_RESERVE(slab->merges, slab->merges.count + MOTE_MIN(slab->used, page_list->pages) / 2));
    }
    MotePageList rest = *page_list;
    *page_list = (MotePageList){0};
    while (rest.pages) {
        uint32_t number = unlink_first(pool, &rest);
        if (living_at_most(pool, occupancy, number) == 0) {
            mote_pool_give_back(pool, number);
            continue;
        }
        MoteMergeJob job = gather_neighbours(pool, &rest, occupancy, number);
        if (job.count > 1) {
            MoteSlab *slab = mote_pool_slab(pool, number);
            slab->merges.items[slab->merges.count++] = job;
            MotePage *page = mote_pool_edit(pool, number);
            page->header.filled = job.filled;
            page->header.epoch = job.epoch;
            page->touched = frame;
        }
        mote_page_list_link(pool, page_list, number);
    }
    return MOTE_OK;
}
