/* The pages of one emitter instance, oldest first. All zeroes is an empty chain. */
#pragma once

#include <string.h>

#include "runtime/gpu/particles/pool.h"

/* How far a birth may be from its page's origin, and how long after its epoch, and still be precise in a float. */
enum { MOTE_PAGE_REACH = 256, MOTE_PAGE_SECONDS = 32 };

typedef struct MoteChain {
    uint32_t first, last, pages;
    uint64_t slots; /* that are filled, with the living or the dead */
} MoteChain;

/* A time on the emitter's clock, as the page's birth times count it. */
static inline double mote_page_seconds(const MotePageHeader *header, double time) {
    int64_t whole = (int64_t)time;
    return (int32_t)((uint32_t)whole - header->epoch) + (time - (double)whole);
}

/* Whether particles born under one header could be stored under the other. */
static inline bool mote_pages_agree(const MotePageHeader *a, const MotePageHeader *b) {
    for (int axis = 0; axis < 3; axis++) {
        if (abs(a->origin[axis] - b->origin[axis]) > MOTE_PAGE_REACH) return false;
    }
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): equal bits are what is asked. */
    return a->local == b->local && memcmp(a->kept, b->kept, sizeof a->kept) == 0;
}

/* Starts a new last page, with the header `like`. */
MoteStatus mote_chain_extend(MoteGpu *gpu, MotePool *pool, MoteChain *chain, const MotePageHeader *like,
                             uint32_t expected);

/* Makes a page that has been taken its last. */
void mote_chain_link(MotePool *pool, MoteChain *chain, uint32_t number);

/* Writes its pages' numbers, and gives how many they are. */
uint32_t mote_chain_list(const MotePool *pool, const MoteChain *chain, uint32_t *numbers);

/* Releases the oldest pages whose particles are all dead by `clock`. */
void mote_chain_expire(MotePool *pool, MoteChain *chain, double clock);
void mote_chain_clear(MotePool *pool, MoteChain *chain);

/* For particles whose lives can no longer be foretold: only a report then shows that a page is empty. */
void mote_chain_unschedule(MotePool *pool, const MoteChain *chain);

/* Moves up to `*moves` of its pages down in a scattered pool, and takes them from that. No census may be on its way. */
MoteStatus mote_chain_lower(MoteGpu *gpu, MotePool *pool, MoteChain *chain, uint32_t *moves);

/* How many lived in each page at the end of one frame. */
typedef struct MoteCensus {
    uint32_t frame;
    MOTE_ARRAY(uint32_t) slab_starts; /* into `living` */
    const uint32_t *living;
} MoteCensus;

/* Releases the pages that the census found empty, and queues merges of neighbours that fit in one. */
MoteStatus mote_chain_compact(MotePool *pool, MoteChain *chain, const MoteCensus *census, uint32_t frame);
