#include "runtime/gpu/particles/pages/page_serialize.h"

#include <math.h>

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/pages/page_list.h"

enum { HALF_SLOT_BYTES = 16 };

void mote_serialize_header(MoteSerializer *serializer, MotePageHeader *header) {
    mote_serialize_word(serializer, &header->filled, PAGE_SLOTS);
    mote_serialize_word(serializer, &header->epoch, UINT32_MAX);
    mote_serialize_word(serializer, &header->flags, PAGE_IS_LOCAL | PAGE_HAS_LOOKS);
    if (!mote_serializer_expect(serializer, header->filled <= mote_page_room(header), "a page is overfilled") &&
        !serializer->written)
        header->filled = 0;
    mote_serialize_origin(serializer, header->origin);
    for (uint32_t i = 0; i < BIRTH_VALUE_COUNT; i++)
        mote_serialize_floats(serializer, header->birth_values[i], 2, ENDLESS);
}

MoteStatus mote_pool_view_open(MotePoolView *view, const MotePool *pool, uint32_t columns, bool writes) {
    *view = (MotePoolView){pool, calloc(pool->slabs.count + 1, sizeof *view->slabs), columns, writes};
    if (!view->slabs) return MOTE_FAIL_MEMORY();
    mote_gpu_barrier();
    for (uint32_t i = 0; i < pool->slabs.count; i++) {
        const MoteSlab *slab = &pool->slabs.items[i];
        MOTE_TRY(mote_buffer_map(&slab->slots, writes, (void **)&view->slabs[i].slots));
        MOTE_TRY(mote_buffer_map(&slab->columns, writes, (void **)&view->slabs[i].columns));
        if (!writes) MOTE_TRY(mote_buffer_map(&slab->headers, false, (void **)&view->slabs[i].headers));
    }
    return MOTE_OK;
}

void mote_pool_view_close(MotePoolView *view) {
    for (uint32_t i = 0; view->slabs && i < view->pool->slabs.count; i++) {
        const MoteSlab *slab = &view->pool->slabs.items[i];
        mote_buffer_unmap(&slab->slots, view->writes, view->slabs[i].slots);
        mote_buffer_unmap(&slab->columns, view->writes, view->slabs[i].columns);
        mote_buffer_unmap(&slab->headers, false, view->slabs[i].headers);
    }
    free(view->slabs);
    view->slabs = NULL;
}

static void serialize_head(MoteSerializer *serializer, MoteSavedPage *saved) {
    mote_serialize_header(serializer, &saved->page.header);
    mote_serialize_doubles(serializer, &saved->page.expiry, 1, INFINITY);
    mote_serialize_word(serializer, &saved->page.touched, UINT32_MAX);
    mote_serialize_word(serializer, &saved->occupancy, PAGE_SLOTS);
}

/* Places, then motions, then any looks, then each column. */
static void serialize_slots(MoteSerializer *serializer, const MotePoolView *view, const MoteSavedPage *saved) {
    const MoteSlabView *slab = &view->slabs[saved->number >> MOTE_SLAB_BITS];
    size_t index = saved->number % MOTE_SLAB_PAGES;
    size_t filled = saved->page.header.filled;
    mote_serialize_bytes(serializer, slab->slots[index].place, filled * HALF_SLOT_BYTES);
    mote_serialize_bytes(serializer, slab->slots[index].motion, filled * HALF_SLOT_BYTES);
    if (mote_page_has_looks(&saved->page.header))
        mote_serialize_bytes(serializer, slab->slots[index].motion + LOOKS_SLOTS, filled * HALF_SLOT_BYTES);
    const MoteSlab *stored = mote_pool_slab(view->pool, saved->number);
    /* A column's words are side by side only in a storage buffer. */
    size_t together = stored->columns.framebuffer ? 1 : filled;
    for (uint32_t column = 0; column < view->columns; column++) {
        for (size_t slot = 0; slot < filled; slot += together) {
            size_t word = mote_column_word(stored, index, slot, column, view->pool->stride);
            mote_serialize_bytes(serializer, &slab->columns[word], together * sizeof(uint32_t));
        }
    }
}

static size_t slot_bytes(const MoteSavedPage *saved, uint32_t columns) {
    size_t halves = mote_page_has_looks(&saved->page.header) ? 3 : 2;
    return saved->page.header.filled * (halves * HALF_SLOT_BYTES + columns * sizeof(uint32_t));
}

void mote_page_write(MoteSerializer *serializer, const MotePoolView *view, MoteSavedPage saved) {
    serialize_head(serializer, &saved);
    serialize_slots(serializer, view, &saved);
}

MoteSavedPage mote_page_read(MoteSerializer *serializer, uint32_t columns) {
    MoteSavedPage saved = {0};
    serialize_head(serializer, &saved);
    saved.slots = mote_serializer_skip(serializer, slot_bytes(&saved, columns));
    return saved;
}

uint32_t mote_page_fill(const MotePoolView *view, const MoteSavedPage *saved, uint32_t room) {
    MoteSerializer reader = mote_serializer_for_reading(saved->slots, slot_bytes(saved, view->columns));
    serialize_slots(&reader, view, saved);
    MotePageSlots *slots = &view->slabs[saved->number >> MOTE_SLAB_BITS].slots[saved->number % MOTE_SLAB_PAGES];
    uint32_t living = 0;
    for (size_t slot = 0; slot < saved->page.header.filled; slot++) {
        float birth = 0;
        memcpy(&birth, saved->slots + (slot + 1) * HALF_SLOT_BYTES - sizeof birth, sizeof birth);
        living += birth != DEAD;
        if (living > room) slots->place[slot].birth = DEAD;
    }
    return living;
}
