/* How long a step may be, for an emitter that needs short ones. */
#pragma once

#include "runtime/scene/period.h"

#define MOTE_LONGEST_STEP (1.0 / 30)

/* Where lives are shorter than the longest step, it may be as little as 1 ms. An effect that feeds itself faster than
 * that gets an error. */
double mote_step_length(const MoteWorld *world, MotePeriod *period, const MoteEmitterBatch *batch,
                        const MoteInstance *instance);
