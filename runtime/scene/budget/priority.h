/* Shares the room under `max_particles` among the births of a step that may not all fit. Higher priorities are served
 * first, and take what they lack from the living of lower ones.
 *
 * An instance that is charged to a budget takes room only from others of that budget. To the rest of the world, its
 * priority is at most 0. */
#pragma once

#include "runtime/scene/budget/budget.h"

/* The births that one emitter asks room for. */
struct MoteClaim {
    uint32_t index; /* the caller's, which must grow from each claim to the next */
    double count;
    double rank;     /* see `mote_rank_of` */
    double priority; /* its instance's own */
    const MoteBudget *budget;
};

/* An instance's priority, as those outside its budget see it. */
static inline double mote_rank_of(const MoteInstance *instance, const MoteBudget *budget) {
    return budget ? MOTE_MIN(instance->priority, 0) : instance->priority;
}

/* Adds to the world's `claims`, which the caller has emptied. */
MoteStatus mote_claims_add(MoteWorld *world, const MoteInstance *instance, uint32_t index, double count);

/* Puts them in the order in which they are to be served. */
void mote_claims_sort(MoteWorld *world);

/* GL. Call before each claim is served, with the room that is left of what `mote_await_room` gave. It may add to that.
 */
MoteStatus mote_claims_make_room(MoteWorld *world, uint32_t number, double *room);
