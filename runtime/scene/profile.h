/* The GPU's time for each batch. Nothing is measured until it is first asked for, and nothing waits for the GPU. */
#pragma once

#include "runtime/scene/effect.h"

/* The stretches of work that are timed: each phase of a step, and then these. */
enum {
    MOTE_PROFILE_PHASES = 6,
    MOTE_PROFILE_COUNT_STATELESS = MOTE_PROFILE_PHASES,
    MOTE_PROFILE_DRAW,
    MOTE_PROFILE_PARTS
};

static inline void mote_profile_begin(MoteWorld *world, MoteEmitterBatch *batch, uint32_t part) {
    if (batch->timers) mote_timer_nest(&world->gpu, &batch->timers[part]);
}

static inline void mote_profile_end(MoteWorld *world, const MoteEmitterBatch *batch) {
    if (batch->timers) mote_timer_stop(&world->gpu);
}

/* For a part that may be left out of this frame. */
static inline void mote_profile_forget(MoteEmitterBatch *batch, uint32_t part) {
    if (batch->timers) batch->timers[part].has_started = false;
}

/* GL. Of a recent update and draw. Only an update's first step is timed, and stands for each of them. */
MoteStatus mote_profile_read(const MoteEffect *effect, MoteEmitterBatch *batch, double *milliseconds);

/* GL */
void mote_profile_free(MoteEmitterBatch *batch);
