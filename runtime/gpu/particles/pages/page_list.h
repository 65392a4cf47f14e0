/* The pages of one emitter instance, oldest first. All zeroes is an empty page list. */
#pragma once

#include <string.h>

#include "runtime/gpu/particles/pages/pool.h"
#include "shaders/layout/emit_data.glsl"

/* How far a birth may be from its page's origin, and how long after its epoch, and still be precise in a float. */
enum { MOTE_PAGE_REACH = 256, MOTE_PAGE_SECONDS = 32 };

typedef struct MotePageList {
    uint32_t first, last, pages;
    uint64_t slots; /* that are filled, with the living or the dead */
} MotePageList;

/* A time on the emitter's clock, as the page's birth times count it. */
static inline double mote_page_seconds(const MotePageHeader *header, double time) {
    int64_t whole = (int64_t)time;
    return (int32_t)((uint32_t)whole - header->epoch) + (time - (double)whole);
}

static inline bool mote_page_is_local(const MotePageHeader *header) { return header->flags & PAGE_IS_LOCAL; }
static inline bool mote_page_has_looks(const MotePageHeader *header) { return header->flags & PAGE_HAS_LOOKS; }

/* The most particles that it holds. */
static inline uint32_t mote_page_room(const MotePageHeader *header) {
    return mote_page_has_looks(header) ? LOOKS_SLOTS : PAGE_SLOTS;
}

/* Whether particles born under the header `b` could be stored under `a`. */
static inline bool mote_page_takes(const MotePageHeader *a, const MotePageHeader *b) {
    for (int axis = 0; axis < 3; axis++) {
        if (abs(a->origin[axis] - b->origin[axis]) > MOTE_PAGE_REACH) return false;
    }
    if (mote_page_is_local(a) != mote_page_is_local(b) || mote_page_has_looks(a) < mote_page_has_looks(b)) return false;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): equal bits are what is asked. */
    return memcmp(a->birth_values, b->birth_values, sizeof a->birth_values) == 0;
}

/* Whether that is so both ways. */
static inline bool mote_pages_agree(const MotePageHeader *a, const MotePageHeader *b) {
    return a->flags == b->flags && mote_page_takes(a, b);
}

/* Starts a new last page, with the header `like`. */
MoteStatus mote_page_list_extend(MoteGpu *gpu, MotePool *pool, MotePageList *page_list, const MotePageHeader *like,
                                 uint32_t expected);

/* Makes a page that has been taken its last. */
void mote_page_list_link(MotePool *pool, MotePageList *page_list, uint32_t number);

/* Releases its oldest page, whatever is in it. */
void mote_page_list_drop_first(MotePool *pool, MotePageList *page_list);

/* Releases the oldest pages whose particles are all dead by `clock`. */
void mote_page_list_expire(MotePool *pool, MotePageList *page_list, double clock);
void mote_page_list_clear(MotePool *pool, MotePageList *page_list);

/* Call when the particles' lifetimes can no longer be predicted. Only a readback can then show that a page is empty. */
void mote_page_list_unschedule(MotePool *pool, const MotePageList *page_list);

/* Moves up to `*moves` of the list's pages down in a fragmented pool, and subtracts them from `*moves`. */
MoteStatus mote_page_list_defragment(MoteGpu *gpu, MotePool *pool, MotePageList *page_list, uint32_t *moves);

/* How many lived in each page at the end of one frame. */
typedef struct MoteOccupancy {
    uint32_t frame;
    const uint32_t *living; /* by each page's `counted` */
} MoteOccupancy;

/* Releases the pages that the occupancy count found empty, and queues merges of neighbours that fit in one. */
MoteStatus mote_page_list_compact(MotePool *pool, MotePageList *page_list, const MoteOccupancy *occupancy,
                                  uint32_t frame);
