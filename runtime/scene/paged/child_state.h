/* Child state is what the CPU knows of one emitter that has triggers or parents. The GPU gives birth to children, so
 * the CPU learns of them only from readbacks. */
#pragma once

#include "runtime/scene/effect.h"

/* The share of a budget that an emitter's children may use, where their bound did not fit: see child_quota.h. */
typedef struct MoteQuota {
    double share;
    bool of_memory; /* that is scarcer than particles */
} MoteQuota;

/* One frame that is still to be reported. */
typedef struct MoteFrameInFlight {
    uint32_t frame, steps;
    double seconds;
    double born;           /* by the CPU */
    bool offered;          /* the GPU had a page reserve to fill, which the other fields describe */
    bool closes;           /* it may have left a page partly filled */
    uint32_t most;         /* the highest that its count of children was allowed to reach */
    uint32_t carried;      /* see `mote_child_state_carry` */
    MotePageHeader header; /* of the pages that it opened */
    double expiry;
    MoteQuota quota; /* what `most` came to */
} MoteFrameInFlight;

struct MoteChildState {
    MoteFrameInFlight frames_in_flight[MOTE_READBACK_LAG];
    double living;     /* as of the last readback */
    uint32_t children; /* as of the last readback, counted since its page reserve was opened */
    double pace;       /* children in a frame, lately */
    MotePageReserve page_reserve;
    MotePageHeader header; /* for the pages that are opened next */
    bool must_close;       /* `header` has changed since the last child job */

    /* For the step that is being taken. */
    double expected;                       /* the most children that it can have had since the last readback */
    double need;                           /* the same, while it is being worked out */
    double affordable;                     /* how many of those are worth setting pages aside for */
    bool awaits_count;                     /* that is too few, so its pages wait until the GPU has counted them */
    MoteQuota quota;                       /* for each of those */
    uint32_t most;                         /* as in a ChildJob */
    uint32_t first_position, end_position; /* in its batch's trigger buffer */
};

/* All that may hold its particles. */
static inline uint32_t mote_emitter_pages(const MoteEmitter *emitter) {
    return emitter->page_list.pages + (emitter->child_state ? emitter->child_state->page_reserve.pages.count : 0);
}

/* Goes through those pages: its page list, and then its page reserve. */
typedef struct MotePageWalk {
    uint32_t page, visited;
} MotePageWalk;

static inline bool mote_page_walk_next(MotePageWalk *walk, const MotePool *pool, const MoteEmitter *emitter) {
    uint32_t number = walk->visited++;
    if (number < emitter->page_list.pages) {
        walk->page = number == 0 ? emitter->page_list.first : *mote_pool_next(pool, walk->page);
        return true;
    }
    if (number >= mote_emitter_pages(emitter)) return false;
    walk->page = emitter->child_state->page_reserve.pages.items[number - emitter->page_list.pages];
    return true;
}

#define MOTE_FOR_PAGES(batch, emitter, walk) \
    for (MotePageWalk walk = {0}; mote_page_walk_next(&(walk), (batch)->gpu_batch.pool, emitter);)

/* Writes their numbers, and gives how many they are. */
uint32_t mote_emitter_list_pages(const MotePool *pool, const MoteEmitter *emitter, uint32_t *numbers);

bool mote_emitter_batch_has_pages(const MoteEffect *effect, const MoteEmitterBatch *batch);

/* About how many pages of its page reserve hold children, to judge by its recent pace. */
static inline uint32_t mote_expected_reserve_pages(const MoteEmitter *emitter) {
    return emitter->child_state ? (uint32_t)(emitter->child_state->pace * (MOTE_READBACK_LAG + 1) / PAGE_SLOTS) + 2 : 0;
}

/* Those that hold the living or the dead, but for children that are not yet reported. */
static inline double mote_emitter_slots(const MoteEmitter *emitter) {
    return (double)emitter->page_list.slots +
           (emitter->child_state ? emitter->child_state->page_reserve.cursor % PAGE_SLOTS : 0);
}

/* A bound on its living, before the births of a step. */
double mote_emitter_most_living(const MoteEmitter *emitter);

/* Its slots, up to its capacity. */
static inline double mote_slots_in_use(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    return fmin(mote_emitter_slots(&batch->emitters.items[instance->row]),
                mote_capacity(batch->definition, instance->params));
}

/* Allocates the emitter's child state on first use. */
MoteStatus mote_child_state_allocate(MoteEmitterBatch *batch, MoteEmitter *emitter);

/* That of the frame that is being simulated. */
MoteFrameInFlight *mote_child_state_frame(MoteChildState *child_state, uint32_t frame);

/* Returns the most particles that the emitter can have had since the last readback, not counting children born
 * since. */
double mote_child_state_known(const MoteChildState *child_state);

/* Whether the emitter may have particles or events that no readback has shown yet. */
bool mote_child_state_is_pending(const MoteChildState *child_state);

/* Returns the children that the emitter has been allowed since the last readback. */
uint32_t mote_child_state_promised(const MoteChildState *child_state);

/* Call when the bound on its children may fall, as after a change of a param. The children that it has been allowed
 * so far are added to each bound until they are reported. `child_state` may be null. */
void mote_child_state_carry(MoteChildState *child_state);
uint32_t mote_child_state_carried(const MoteChildState *child_state);

/* Sets pages aside for its `expected` children, born near `origin`. If it fails, it allows as many as it has room for.
 */
MoteStatus mote_child_state_reserve(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance,
                                    const ivec3 origin);

/* As `mote_page_list_unschedule`. */
void mote_child_state_unschedule(const MotePool *pool, MoteChildState *child_state);

/* One row's counters in a readback. */
typedef struct MoteChildCounts {
    uint32_t frame, living, cursor, children;
} MoteChildCounts;

void mote_child_state_receive(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance,
                              MoteChildCounts readback);

/* Frees the emitter's child state, and gives the pages of its reserve back to the pool. */
void mote_child_state_free(MoteWorld *world, MoteEmitterBatch *batch, uint32_t row);
