/* Pages of one stride, in slabs that each fit one storage block. A pool is shared by many batches, or is one batch's
 * own. Pages are taken lowest first, which keeps the used ones dense, so a kernel can cover a batch's own slab with no
 * list. The CPU owns page headers, and the GPU has a copy. */
#pragma once

#include "runtime/gpu/gl/device.h"

enum { MOTE_SLAB_BITS = SLAB_BITS, MOTE_SLAB_PAGES = 1 << MOTE_SLAB_BITS };

typedef struct MotePage {
    MotePageHeader header;
    double expiry;    /* on its emitter's clock: all of its particles are dead by then */
    uint32_t touched; /* the frame that last changed its particles' slots */
    uint32_t counted; /* its place in the latest occupancy count that it was in */
    bool edited;
} MotePage;

typedef struct MoteSlab {
    MoteBuffer slots, columns, headers, lists;
    MOTE_ARRAY(MotePage) pages; /* its count is what the buffers hold */
    MOTE_ARRAY(uint32_t)
    links; /* the page after each in its page list. They are kept apart, so that a walk reads little */
    MOTE_ARRAY(uint64_t) taken; /* a bit for each page */
    MOTE_ARRAY(uint32_t) edited;
    MOTE_ARRAY(MoteMergeJob) merges;
    uint32_t listed; /* the pages that `lists` is laid out for */
    uint32_t used;
    uint32_t full_words; /* of `taken`, from its start */
    uint32_t extent;     /* past the last page that the GPU's headers show in use */
} MoteSlab;

typedef struct MotePool {
    MOTE_ARRAY(MoteSlab) slabs;
    uint32_t stride; /* the columns that each page has room for */
    uint32_t used;
    uint32_t users;
    bool is_shared;
    struct MotePool *next;
    uint32_t most_growth; /* if not 0, it grows by no more pages than this, beyond those that are expected */
    MOTE_ARRAY(MotePageHeader) staged;
} MotePool;

/* The least that has room for this many columns. The fragment back end stores them by fours. */
uint32_t mote_pool_stride(const MoteGpu *gpu, uint32_t columns);

/* Gives a reference to the shared pool of that stride, or to a new pool. */
MoteStatus mote_pool_acquire(MoteGpu *gpu, uint32_t columns, bool is_shared, MotePool **pool);
void mote_pool_release(MoteGpu *gpu, MotePool *pool); /* which may be null */

static inline MoteSlab *mote_pool_slab(const MotePool *pool, uint32_t number) {
    return &pool->slabs.items[number >> MOTE_SLAB_BITS];
}

/* The pointer lasts until the next `mote_pool_take` or `mote_pool_flush`. */
static inline MotePage *mote_pool_page(const MotePool *pool, uint32_t number) {
    return &mote_pool_slab(pool, number)->pages.items[number % MOTE_SLAB_PAGES];
}

static inline uint32_t *mote_pool_next(const MotePool *pool, uint32_t number) {
    return &mote_pool_slab(pool, number)->links.items[number % MOTE_SLAB_PAGES];
}

/* As `mote_pool_page`, for a page whose header is about to change. */
static inline MotePage *mote_pool_edit(MotePool *pool, uint32_t number) {
    MoteSlab *slab = mote_pool_slab(pool, number);
    MotePage *page = mote_pool_page(pool, number);
    if (!page->edited) slab->edited.items[slab->edited.count++] = number % MOTE_SLAB_PAGES;
    page->edited = true;
    return page;
}

/* Where a slot's column is among a slab's columns, in words. */
static inline size_t mote_column_word(const MoteSlab *slab, size_t page, size_t slot, size_t column, size_t stride) {
    return slab->columns.framebuffer ? grouped_column_index(page, slot, column, stride)
                                     : column_index(page, slot, column, stride);
}

/* The GPU memory that a page takes, with `columns` more words for each particle. */
size_t mote_page_bytes(uint32_t columns);
size_t mote_column_bytes(uint32_t columns, uint32_t pages);

/* `expected` says how many pages the caller wants in all, so that a burst grows the pool once. */
MoteStatus mote_pool_take(MoteGpu *gpu, MotePool *pool, uint32_t expected, uint32_t *number);
void mote_pool_give_back(MotePool *pool, uint32_t number);

/* Whether a few pages, left high in the pool by many that died, keep it far larger than it need be. */
bool mote_pool_is_fragmented(const MoteGpu *gpu, const MotePool *pool);

/* Only the GPU knows the header of a page that children are filling, so that is copied there. The copy keeps the old
 * `index`, which only an upload reads. */
void mote_pool_copy_header(const MotePool *from, uint32_t from_number, const MotePool *to, uint32_t to_number);

/* Moves a page down if it is one of those that fragment the pool, and changes its number. The pool must be flushed
 * before and after. */
MoteStatus mote_pool_move_down(MoteGpu *gpu, MotePool *pool, uint32_t *number);

/* Copies a page's particles to a page of another pool, or of the same one, with the columns that both have room for. */
void mote_pool_copy_page(const MotePool *from, uint32_t from_number, const MotePool *to, uint32_t to_number);

/* Runs the merges that are queued, sends the edited headers to the GPU, and gives back memory that is no longer used.
 */
MoteStatus mote_pool_flush(MoteGpu *gpu, MotePool *pool);

/* The same for all of a world's pools. */
MoteStatus mote_pools_flush(MoteGpu *gpu);

/* Whether any of them has a page in use. */
bool mote_pools_have_pages(const MoteGpu *gpu);

void mote_slab_bind(const MoteSlab *slab);
void mote_slab_free_lists(MoteGpu *gpu, MoteSlab *slab);
void mote_slab_free(MoteGpu *gpu, MoteSlab *slab);

/* For a pool that has no page in use. It can be used again. */
void mote_pool_free_memory(MoteGpu *gpu, MotePool *pool);
