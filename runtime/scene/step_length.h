/* How long a step may be, for an emitter that needs short ones. */
#pragma once

#include "runtime/scene/effect.h"

#define MOTE_LONGEST_STEP (1.0 / 30)

/* For a period of this many seconds. Where lives are shorter than the longest step, it may be as little as 1 ms.
 * An effect that feeds itself faster than that gets an error. */
double mote_step_length(const MoteWorld *world, const MoteEmitterBatch *batch, const MoteInstance *instance,
                        double seconds);
