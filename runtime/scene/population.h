/* Foresees, from an effect's schedule, whether a long period can fill a `capacity` or `max_particles`. */
#pragma once

#include "runtime/scene/period.h"

/* For `max_particles`. The period keeps the answer. */
MoteCapReach mote_world_cap_reach(const MoteWorld *world, MotePeriod *period);

/* For whichever of that and an emitter's `capacity` is nearer. */
MoteCapReach mote_cap_reach(const MoteWorld *world, MotePeriod *period, const MoteEmitterBatch *batch,
                            const MoteInstance *instance);

/* Whether any of an instance's rates or bursts gives birth in the last `seconds` of a period. */
bool mote_gives_birth_late(const MoteWorld *world, const MotePeriod *period, const MoteInstance *instance,
                           double seconds);
