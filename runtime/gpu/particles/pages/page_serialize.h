/* Pages in a snapshot. Each has its header and its filled slots, and nothing says where in a pool it was. */
#pragma once

#include "runtime/base/serializer.h"
#include "runtime/gpu/particles/pages/pool.h"

/* The fewest bytes that one takes. */
enum { MOTE_LEAST_PAGE_BYTES = 72 };

/* All but its row and its index. */
void mote_serialize_header(MoteSerializer *serializer, MotePageHeader *header);

typedef struct MoteSlabView {
    MotePageSlots *slots;
    uint32_t *columns;
    MotePageHeader *headers; /* the GPU's copy, which alone knows of the pages that children have opened */
} MoteSlabView;

/* A pool's buffers in the CPU's address space. No other GL call may touch them until it is closed. */
typedef struct MotePoolView {
    const MotePool *pool;
    MoteSlabView *slabs;
    uint32_t columns; /* those of each page that are saved */
    bool writes;
} MotePoolView;

/* It waits for the GPU, and must be closed whatever the result. */
MoteStatus mote_pool_view_open(MotePoolView *view, const MotePool *pool, uint32_t columns, bool writes);
void mote_pool_view_close(MotePoolView *view);

static inline const MotePageHeader *mote_viewed_header(const MotePoolView *view, uint32_t number) {
    return &view->slabs[number >> MOTE_SLAB_BITS].headers[number % MOTE_SLAB_PAGES];
}

typedef struct MoteSavedPage {
    MotePage page;
    uint32_t occupancy; /* its living, in one that is still to be received */
    const char *slots;  /* these point into the bytes that it was read from */
    uint32_t number;    /* in the pool */
} MoteSavedPage;

void mote_page_write(MoteSerializer *serializer, const MotePoolView *view, MoteSavedPage saved);
MoteSavedPage mote_page_read(MoteSerializer *serializer, uint32_t columns);

/* Fills the slots of the page that has been taken for it, and gives how many of them lived. Those past `room`
 * are marked as dead. */
uint32_t mote_page_fill(const MotePoolView *view, const MoteSavedPage *saved, uint32_t room);
