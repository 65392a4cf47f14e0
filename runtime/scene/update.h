/* Moves time. All of it is GL. */
#pragma once

#include "runtime/scene/effect.h"

/* Simulates `seconds`, in which nodes travel from `path_from` to `path_to` of the way that they have been moved.
 * At a `path_to` of 1, their paths start anew. Afterwards, the world's `finished` is up to date. */
MoteStatus mote_world_update(MoteWorld *world, double seconds, double path_from, double path_to);

/* Gives the number of equal updates that a long advance is best taken in. It fails if an instance would need too many
 * steps. */
MoteStatus mote_world_plan_advance(const MoteWorld *world, double seconds, uint32_t *strides);

/* Starts nodes' paths anew, and simulates nothing. */
void mote_world_reset_interpolation(MoteWorld *world);

/* Prewarms the emitters that wait for it, and brings the GPU up to date with the CPU. */
MoteStatus mote_world_flush(MoteWorld *world);

/* Restarts an instance, and replays it alone. If that would need too many steps, it fails and changes nothing. */
MoteStatus mote_instance_seek(MoteWorld *world, MoteInstance *instance, double time);
