#include "runtime/gpu/particles/page_list.h"

#include <math.h>

/* The GPU ends a life slightly early (see `outlived`), so a page is empty this long before its expiry too. */
static const double EXPIRY_SLACK = 1e-6;

void mote_chain_link(MotePool *pool, MoteChain *chain, uint32_t number) {
    if (chain->pages++ == 0) {
        chain->first = number;
    } else {
        mote_pool_page(pool, chain->last)->next = number;
    }
    chain->last = number;
    chain->slots += mote_pool_page(pool, number)->header.filled;
}

static uint32_t unlink_first(const MotePool *pool, MoteChain *chain) {
    uint32_t number = chain->first;
    const MotePage *page = mote_pool_page(pool, number);
    chain->first = page->next;
    chain->pages--;
    chain->slots -= page->header.filled;
    return number;
}

MoteStatus mote_chain_extend(MoteGpu *gpu, MotePool *pool, MoteChain *chain, const MotePageHeader *like,
                             uint32_t expected) {
    uint32_t number = 0;
    MOTE_TRY(mote_pool_take(gpu, pool, expected, &number));
    MotePage *page = mote_pool_page(pool, number);
    page->header = *like;
    page->header.index = number % MOTE_SLAB_PAGES;
    page->expiry = -INFINITY;
    mote_chain_link(pool, chain, number);
    return MOTE_OK;
}

uint32_t mote_chain_list(const MotePool *pool, const MoteChain *chain, uint32_t *numbers) {
    for (uint32_t n = 0, number = chain->first; n < chain->pages; n++, number = mote_pool_page(pool, number)->next) {
        numbers[n] = number;
    }
    return chain->pages;
}

void mote_chain_expire(MotePool *pool, MoteChain *chain, double clock) {
    while (chain->pages && mote_pool_page(pool, chain->first)->expiry <= clock + EXPIRY_SLACK) {
        mote_pool_release(pool, unlink_first(pool, chain));
    }
}

void mote_chain_clear(MotePool *pool, MoteChain *chain) { mote_chain_expire(pool, chain, INFINITY); }

void mote_chain_unschedule(MotePool *pool, const MoteChain *chain) {
    for (uint32_t n = 0, number = chain->first; n < chain->pages; n++, number = mote_pool_page(pool, number)->next) {
        mote_pool_page(pool, number)->expiry = INFINITY;
    }
}

MoteStatus mote_chain_lower(MoteGpu *gpu, MotePool *pool, MoteChain *chain, uint32_t *moves) {
    for (uint32_t n = 0, before = 0, number = chain->first; n<chain->pages && * moves> 0; n++) {
        uint32_t old = number;
        MOTE_TRY(mote_pool_lower(gpu, pool, &number));
        if (number != old) {
            *(n == 0 ? &chain->first : &mote_pool_page(pool, before)->next) = number;
            if (chain->last == old) chain->last = number;
            --*moves;
        }
        before = number;
        number = mote_pool_page(pool, number)->next;
    }
    return MOTE_OK;
}

/* Since a census the living of an untouched page can only have become fewer. Any other page counts as full. */
static uint32_t living_at_most(const MotePool *pool, const MoteCensus *census, uint32_t number) {
    if ((int32_t)(mote_pool_page(pool, number)->touched - census->frame) > 0) return PAGE_SLOTS;
    return census->living[census->slab_starts.items[number >> MOTE_SLAB_BITS] + number % MOTE_SLAB_PAGES];
}

/* Takes from the front of `rest` the pages that can join page `target`, and gives the job that moves them. */
static MoteMergeJob gather_neighbours(MotePool *pool, MoteChain *rest, const MoteCensus *census, uint32_t target) {
    MotePage *page = mote_pool_page(pool, target);
    MoteMergeJob job = {.count = 1, .filled = living_at_most(pool, census, target), .pages = {page->header.index}};
    while (rest->pages && job.count < MERGE_PAGES && job.filled < PAGE_SLOTS) {
        const MotePage *other = mote_pool_page(pool, rest->first);
        uint32_t living = living_at_most(pool, census, rest->first);
        if (living > 0) {
            if (job.filled + living > PAGE_SLOTS || !mote_pages_agree(&page->header, &other->header)) break;
            if (mote_pool_slab(pool, rest->first) != mote_pool_slab(pool, target)) break;
            job.pages[job.count++] = other->header.index;
            job.filled += living;
            job.epoch = other->header.epoch;
            page->expiry = fmax(page->expiry, other->expiry);
        }
        mote_pool_release(pool, unlink_first(pool, rest));
    }
    return job;
}

MoteStatus mote_chain_compact(MotePool *pool, MoteChain *chain, const MoteCensus *census, uint32_t frame) {
    /* Room first, so that the chain is never left half rebuilt. */
    for (uint32_t i = 0; i < pool->slabs.count; i++) {
        MoteSlab *slab = &pool->slabs.items[i];
        MOTE_TRY(MOTE_RESERVE(slab->merges, slab->merges.count + MOTE_MIN(slab->used, chain->pages) / 2));
    }
    MoteChain rest = *chain;
    *chain = (MoteChain){0};
    while (rest.pages) {
        uint32_t number = unlink_first(pool, &rest);
        if (living_at_most(pool, census, number) == 0) {
            mote_pool_release(pool, number);
            continue;
        }
        MoteMergeJob job = gather_neighbours(pool, &rest, census, number);
        if (job.count > 1) {
            MoteSlab *slab = mote_pool_slab(pool, number);
            slab->merges.items[slab->merges.count++] = job;
            MotePage *page = mote_pool_edit(pool, number);
            page->header.filled = job.filled;
            page->header.epoch = job.epoch;
            page->touched = frame;
        }
        mote_chain_link(pool, chain, number);
    }
    return MOTE_OK;
}
