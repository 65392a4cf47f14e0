/* One step of the simulation, for all of a world's effects at once, so that they share its barriers. */
#pragma once

#include "runtime/scene/effect.h"

/* A stretch of time, which each effect divides into its own number of steps. */
typedef struct MotePeriod {
    enum { MOTE_PERIOD_FRAME, MOTE_PERIOD_PREWARM, MOTE_PERIOD_REPLAY } kind;
    double seconds;
    double path_from, path_to;
    const MoteInstance *only; /* for a replay */
} MotePeriod;

/* How long the pass lasts for one emitter. It is negative for one that takes no part. */
double mote_period_seconds(const MotePeriod *period, const MoteEmitterBatch *batch, const MoteInstance *instance);

/* GL. Effects whose `steps` are all taken sit it out. */
MoteStatus mote_step_take(MoteWorld *world, const MotePeriod *period, uint32_t number);
