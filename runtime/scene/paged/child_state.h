/* What the CPU knows of one emitter that has triggers or parents, whose particles it hears of only by readback. */
#pragma once

#include "runtime/scene/effect.h"

/* A part of a budget's room, where that has cut a child bound: see child_quota.h. */
typedef struct MoteQuota {
    double share;
    bool of_memory; /* that is scarcer than particles */
} MoteQuota;

/* One frame that is still to be reported. */
typedef struct MoteFrameInFlight {
    uint32_t frame, steps;
    double seconds;
    double born;           /* by the CPU */
    bool offered;          /* the GPU had a page reserve to fill, and the rest is about that */
    bool closes;           /* it may have left a page partly filled */
    uint32_t most;         /* the highest that its count of children was allowed to reach */
    MotePageHeader header; /* of the pages that it opened */
    double expiry;
    MoteQuota quota; /* what `most` came to */
} MoteFrameInFlight;

struct MoteChildState {
    MoteFrameInFlight frames_in_flight[MOTE_READBACK_LAG];
    double living;     /* by the last readback */
    uint32_t children; /* by the same, since its page reserve was opened */
    double pace;       /* children in a frame, lately */
    MotePageReserve page_reserve;
    MotePageHeader header; /* for the pages that are opened next */
    bool must_close;       /* that has changed since the last child job */

    /* For the step that is being taken. */
    bool moves;
    double expected;                       /* the most children that it can have had since the last readback */
    double need;                           /* the same, while it is being worked out */
    MoteQuota quota;                       /* for each of those */
    uint32_t most;                         /* as in a Child job */
    uint32_t first_position, end_position; /* in its batch's trigger buffer */
};

/* All that may hold its particles. */
static inline uint32_t mote_emitter_pages(const MoteEmitter *emitter) {
    return emitter->page_list.pages + (emitter->child_state ? emitter->child_state->page_reserve.pages.count : 0);
}

/* Those that hold the living or the dead, up to its capacity. */
static inline double mote_slots_in_use(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    double used = (double)emitter->page_list.slots +
                  (emitter->child_state ? emitter->child_state->page_reserve.cursor % PAGE_SLOTS : 0);
    return fmin(used, mote_capacity(batch->definition, instance->params));
}

/* Gives the emitter its child state, if it has none yet. */
MoteStatus mote_child_state_allocate(MoteEmitterBatch *batch, MoteEmitter *emitter);

/* That of the frame that is being simulated. */
MoteFrameInFlight *mote_child_state_frame(MoteChildState *child_state, uint32_t frame);

/* The most particles that it can have had since the last readback, but for children born since. */
double mote_child_state_known(const MoteChildState *child_state);

/* Whether it may have particles, or events, that no readback has shown. */
bool mote_child_state_is_pending(const MoteChildState *child_state);

/* The children that it has been allowed since the last readback. */
uint32_t mote_child_state_promised(const MoteChildState *child_state);

/* Sets pages aside for its `expected` children, born near `origin`. If it fails, it allows as many as it has room for.
 */
MoteStatus mote_child_state_reserve(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance,
                                    const ivec3 origin);

/* As `mote_page_list_unschedule`. */
void mote_child_state_unschedule(const MotePool *pool, MoteChildState *child_state);

/* One row of a readback. */
typedef struct MoteChildCounts {
    uint32_t frame, living, cursor, children;
} MoteChildCounts;

void mote_child_state_receive(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance,
                              MoteChildCounts readback);

/* Gives its page reserve's pages back, and forgets it. */
void mote_child_state_free(MoteWorld *world, MoteEmitterBatch *batch, uint32_t row);
