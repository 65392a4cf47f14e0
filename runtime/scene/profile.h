/* The GPU's time for each group. Nothing is measured until it is first asked for, and nothing waits for the GPU. */
#pragma once

#include "runtime/scene/effect.h"

/* The stretches of work that are timed: each phase of a step, and then these. */
enum { MOTE_PROFILE_PHASES = 6, MOTE_PROFILE_TALLY = MOTE_PROFILE_PHASES, MOTE_PROFILE_DRAW, MOTE_PROFILE_PARTS };

static inline void mote_profile_begin(MoteWorld *world, MoteGroup *group, uint32_t part) {
    if (group->timers) mote_timer_nest(&world->gpu, &group->timers[part]);
}

static inline void mote_profile_end(MoteWorld *world, const MoteGroup *group) {
    if (group->timers) mote_timer_stop(&world->gpu);
}

/* For a part that may be left out of this frame. */
static inline void mote_profile_forget(MoteGroup *group, uint32_t part) {
    if (group->timers) group->timers[part].has_started = false;
}

/* GL. Of a recent update and draw. Only an update's first step is timed, and stands for each of them. */
MoteStatus mote_profile_read(const MoteEffect *effect, MoteGroup *group, double *milliseconds);

/* GL */
void mote_profile_free(MoteGroup *group);
