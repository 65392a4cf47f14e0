#include "runtime/gpu/particles/pages/pool.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/stream.h"
#include "runtime/gpu/particles/shared.h"

enum { WORD_BITS = 64, SMALLEST_SLAB = 16 };

uint32_t mote_pool_stride(const MoteGpu *gpu, uint32_t columns) {
    return mote_gpu_has_compute(gpu) ? columns : (columns + 3) / 4 * 4;
}

MoteStatus mote_pool_acquire(MoteGpu *gpu, uint32_t columns, bool is_shared, MotePool **pool) {
    uint32_t stride = mote_pool_stride(gpu, columns);
    MotePool *found = is_shared ? gpu->shared->pools : NULL;
    while (found && !(found->is_shared && found->stride == stride)) found = found->next;
    if (!found) {
        found = malloc(sizeof *found);
        if (!found) return MOTE_FAIL_MEMORY();
        *found = (MotePool){.stride = stride, .is_shared = is_shared, .next = gpu->shared->pools};
        gpu->shared->pools = found;
    }
    found->users++;
    *pool = found;
    return MOTE_OK;
}

void mote_pool_release(MoteGpu *gpu, MotePool *pool) {
    if (!pool || --pool->users > 0) return;
    MotePool **link = &gpu->shared->pools;
    while (*link != pool) link = &(*link)->next;
    *link = pool->next;
    mote_pool_free_memory(gpu, pool);
    free(pool);
}

size_t mote_column_bytes(uint32_t columns, uint32_t pages) {
    return (size_t)pages * columns * PAGE_SLOTS * sizeof(uint32_t);
}

size_t mote_page_bytes(uint32_t columns) {
    return sizeof(MotePageSlots) + sizeof(MotePageHeader) + mote_column_bytes(columns, 1);
}

static uint32_t largest_slab(const MoteGpu *gpu, const MotePool *pool) {
    size_t widest = MOTE_MAX(sizeof(MotePageSlots), mote_column_bytes(pool->stride, 1));
    return (uint32_t)MOTE_MIN((uint64_t)MOTE_SLAB_PAGES, gpu->context.block_bytes / widest);
}

void mote_slab_free_lists(MoteGpu *gpu, MoteSlab *slab) {
    mote_buffer_free(gpu, &slab->lists);
    slab->listed = 0;
}

void mote_slab_free(MoteGpu *gpu, MoteSlab *slab) {
    mote_buffer_free(gpu, &slab->slots);
    mote_buffer_free(gpu, &slab->columns);
    mote_buffer_free(gpu, &slab->headers);
    mote_slab_free_lists(gpu, slab);
    MOTE_FREE(slab->pages);
    MOTE_FREE(slab->links);
    MOTE_FREE(slab->taken);
    MOTE_FREE(slab->edited);
    MOTE_FREE(slab->merges);
    *slab = (MoteSlab){0};
}

static MoteStatus resize_slab(MoteGpu *gpu, const MotePool *pool, MoteSlab *slab, uint32_t pages) {
    MOTE_TRY(MOTE_RESERVE(slab->pages, pages));
    MOTE_TRY(MOTE_RESERVE(slab->links, pages));
    MOTE_TRY(MOTE_RESERVE(slab->edited, pages));
    MOTE_TRY(MOTE_RESERVE(slab->taken, pages / WORD_BITS + 1));
    /* If a buffer fails part of the way, all of them still hold the lesser count. */
    slab->pages.count = MOTE_MIN(slab->pages.count, pages);
    mote_slab_free_lists(gpu, slab);
    MOTE_TRY(mote_buffer_resize(gpu, &slab->slots, pages * sizeof(MotePageSlots)));
    MOTE_TRY(mote_buffer_resize(gpu, &slab->headers, pages * sizeof(MotePageHeader)));
    if (pool->stride) MOTE_TRY(mote_buffer_resize(gpu, &slab->columns, mote_column_bytes(pool->stride, pages)));
    slab->pages.count = pages;
    return MOTE_OK;
}

static MoteStatus slab_with_room(MoteGpu *gpu, MotePool *pool, uint32_t expected, MoteSlab **found) {
    uint32_t largest = largest_slab(gpu, pool);
    uint32_t index = 0;
    while (index < pool->slabs.count && pool->slabs.items[index].used >= largest) index++;
    if (index == pool->slabs.count) MOTE_TRY(MOTE_PUSH(pool->slabs, (MoteSlab){0}));
    MoteSlab *slab = *found = &pool->slabs.items[index];
    if (slab->used < slab->pages.count) return MOTE_OK;
    uint32_t ahead = pool->most_growth ? MOTE_MIN(slab->used / 2, pool->most_growth) : slab->used / 2;
    uint32_t growth = MOTE_MAX(MOTE_MAX(expected, (uint32_t)SMALLEST_SLAB), ahead);
    return resize_slab(gpu, pool, slab, MOTE_MIN(largest, slab->used + growth));
}

MoteStatus mote_pool_take(MoteGpu *gpu, MotePool *pool, uint32_t expected, uint32_t *number) {
    MoteSlab *slab = NULL;
    MOTE_TRY(slab_with_room(gpu, pool, expected, &slab));
    while (slab->taken.items[slab->full_words] == UINT64_MAX) slab->full_words++;
    uint64_t *word = &slab->taken.items[slab->full_words];
    uint32_t index = slab->full_words * WORD_BITS + mote_trailing_zeros(~*word);
    *word |= *word + 1;
    slab->used++;
    pool->used++;
    *number = (uint32_t)(slab - pool->slabs.items) << MOTE_SLAB_BITS | index;
    mote_pool_edit(pool, *number)->header = (MotePageHeader){.index = index};
    return MOTE_OK;
}

void mote_pool_give_back(MotePool *pool, uint32_t number) {
    MoteSlab *slab = mote_pool_slab(pool, number);
    uint32_t index = number % MOTE_SLAB_PAGES;
    mote_pool_edit(pool, number)->header = (MotePageHeader){.index = index};
    slab->taken.items[index / WORD_BITS] &= ~((uint64_t)1 << index % WORD_BITS);
    slab->full_words = MOTE_MIN(slab->full_words, index / WORD_BITS);
    slab->used--;
    pool->used--;
}

static uint64_t height_of(const MoteGpu *gpu, const MotePool *pool, uint32_t slab, uint32_t index) {
    return (uint64_t)slab * largest_slab(gpu, pool) + index;
}

bool mote_pool_is_fragmented(const MoteGpu *gpu, const MotePool *pool) {
    uint32_t slabs = pool->slabs.count;
    while (slabs > 0 && pool->slabs.items[slabs - 1].extent == 0) slabs--;
    return slabs > 0 &&
           height_of(gpu, pool, slabs - 1, pool->slabs.items[slabs - 1].extent) > 3 * (uint64_t)pool->used + WORD_BITS;
}

void mote_pool_copy_page(const MotePool *from, uint32_t from_number, const MotePool *to, uint32_t to_number) {
    const MoteSlab *source = mote_pool_slab(from, from_number);
    const MoteSlab *target = mote_pool_slab(to, to_number);
    uint32_t from_index = from_number % MOTE_SLAB_PAGES;
    uint32_t to_index = to_number % MOTE_SLAB_PAGES;
    mote_buffer_copy(&source->slots, from_index * sizeof(MotePageSlots), &target->slots,
                     to_index * sizeof(MotePageSlots), sizeof(MotePageSlots));
    mote_buffer_copy(&source->columns, mote_column_bytes(from->stride, from_index), &target->columns,
                     mote_column_bytes(to->stride, to_index), mote_column_bytes(MOTE_MIN(from->stride, to->stride), 1));
}

void mote_pool_copy_header(const MotePool *from, uint32_t from_number, const MotePool *to, uint32_t to_number) {
    mote_buffer_copy(&mote_pool_slab(from, from_number)->headers,
                     from_number % MOTE_SLAB_PAGES * sizeof(MotePageHeader), &mote_pool_slab(to, to_number)->headers,
                     to_number % MOTE_SLAB_PAGES * sizeof(MotePageHeader), sizeof(MotePageHeader));
}

MoteStatus mote_pool_move_down(MoteGpu *gpu, MotePool *pool, uint32_t *number) {
    uint32_t from = *number % MOTE_SLAB_PAGES;
    if (height_of(gpu, pool, *number >> MOTE_SLAB_BITS, from) <= pool->used) return MOTE_OK;
    uint32_t lower = 0;
    MOTE_TRY(mote_pool_take(gpu, pool, 1, &lower));
    mote_pool_copy_page(pool, *number, pool, lower);
    mote_pool_copy_header(pool, *number, pool, lower);
    /* Taking the page has just listed its header for an upload, which would undo that copy. */
    MoteSlab *slab = mote_pool_slab(pool, lower);
    slab->edited.count--;
    slab->extent = MOTE_MAX(slab->extent, lower % MOTE_SLAB_PAGES + 1);
    MotePage *page = mote_pool_page(pool, lower);
    *page = *mote_pool_page(pool, *number);
    *mote_pool_next(pool, lower) = *mote_pool_next(pool, *number);
    page->header.index = lower % MOTE_SLAB_PAGES;
    mote_pool_give_back(pool, *number);
    *number = lower;
    return MOTE_OK;
}

/* For a slab with a page in use. */
static uint32_t extent_of(const MoteSlab *slab) {
    uint32_t word = (slab->pages.count - 1) / WORD_BITS;
    while (slab->taken.items[word] == 0) word--;
    return (word + 1) * WORD_BITS - mote_leading_zeros(slab->taken.items[word]);
}

static MoteStatus send_edits(MoteGpu *gpu, MotePool *pool, MoteSlab *slab) {
    MOTE_TRY(MOTE_RESERVE(pool->staged, slab->edited.count));
    for (uint32_t i = 0; i < slab->edited.count; i++)
        pool->staged.items[i] = slab->pages.items[slab->edited.items[i]].header;
    MOTE_TRY(mote_stream_bind(gpu, pool->staged.items, slab->edited.count * sizeof(MotePageHeader), BINDING_JOBS));
    for (uint32_t i = 0; i < slab->edited.count; i++) slab->pages.items[slab->edited.items[i]].edited = false;
    mote_buffer_bind(&slab->headers, BINDING_PAGES);
    uint32_t count = slab->edited.count;
    slab->edited.count = 0;
    return mote_kernel_run(gpu, MOTE_KERNEL_UPLOAD_HEADERS, (MoteWork){count}, count);
}

static MoteStatus run_merges(MoteGpu *gpu, uint32_t count, uint32_t stride) {
    if (!mote_gpu_has_compute(gpu)) {
        MOTE_TRY(mote_kernel_use(gpu, MOTE_KERNEL_MERGE, (MoteWork){count, stride}));
        return mote_kernel_dispatch(gpu, (MoteLaunch){count * PAGE_SLOTS, {(uint16_t)(stride / 4)}});
    }
    if (stride) {
        MOTE_TRY(mote_kernel_run(gpu, MOTE_KERNEL_MERGE, (MoteWork){count, stride, true}, count * stride));
        mote_gpu_barrier();
    }
    return mote_kernel_run(gpu, MOTE_KERNEL_MERGE, (MoteWork){count}, count);
}

/* It reads the headers as they were before the merges were planned. */
static MoteStatus merge(MoteGpu *gpu, const MotePool *pool, MoteSlab *slab) {
    uint32_t count = slab->merges.count;
    MOTE_TRY(mote_stream_bind(gpu, slab->merges.items, count * sizeof(MoteMergeJob), BINDING_JOBS));
    mote_slab_bind(slab);
    MOTE_TRY(run_merges(gpu, count, pool->stride));
    mote_gpu_barrier();
    slab->merges.count = 0;
    return MOTE_OK;
}

static MoteStatus flush_slab(MoteGpu *gpu, MotePool *pool, MoteSlab *slab) {
    if (slab->used == 0) {
        mote_slab_free(gpu, slab);
        return MOTE_OK;
    }
    if (slab->edited.count == 0) return MOTE_OK;
    mote_gpu_barrier();
    if (slab->merges.count) MOTE_TRY(merge(gpu, pool, slab));
    MOTE_TRY(send_edits(gpu, pool, slab));
    slab->extent = extent_of(slab);
    uint32_t enough = MOTE_MAX(slab->extent + slab->extent / 2, (uint32_t)SMALLEST_SLAB);
    if (slab->pages.count <= 2 * enough) return MOTE_OK;
    mote_gpu_barrier();
    return resize_slab(gpu, pool, slab, enough);
}

MoteStatus mote_pool_flush(MoteGpu *gpu, MotePool *pool) {
    if (pool->used == 0) {
        mote_pool_free_memory(gpu, pool);
        return MOTE_OK;
    }
    for (uint32_t i = 0; i < pool->slabs.count; i++) MOTE_TRY(flush_slab(gpu, pool, &pool->slabs.items[i]));
    return MOTE_OK;
}

MoteStatus mote_pools_flush(MoteGpu *gpu) {
    uint32_t dispatches = gpu->dispatches;
    for (MotePool *pool = gpu->shared->pools; pool; pool = pool->next) MOTE_TRY(mote_pool_flush(gpu, pool));
    if (gpu->dispatches != dispatches) mote_gpu_barrier();
    return MOTE_OK;
}

bool mote_pools_have_pages(const MoteGpu *gpu) {
    const MotePool *pool = gpu->shared->pools;
    while (pool && pool->used == 0) pool = pool->next;
    return pool != NULL;
}

void mote_slab_bind(const MoteSlab *slab) {
    mote_buffer_bind(&slab->slots, BINDING_SLOTS);
    mote_buffer_bind(&slab->headers, BINDING_PAGES);
    mote_buffer_bind(&slab->columns, BINDING_COLUMNS);
}

void mote_pool_free_memory(MoteGpu *gpu, MotePool *pool) {
    for (uint32_t i = 0; i < pool->slabs.count; i++) mote_slab_free(gpu, &pool->slabs.items[i]);
    MOTE_FREE(pool->slabs);
    MOTE_FREE(pool->staged);
    pool->used = 0;
}
