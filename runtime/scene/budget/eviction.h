/* Ends living particles early, to make room under `max_particles` for births of a higher priority. */
#pragma once

#include "runtime/scene/budget/priority.h"

/* GL. Ends up to `count` of the particles that a claim may take room from, and adds their number to `room`. The lowest
 * priority goes first, and within it the particles with the least life left. They fire no actions.
 * Call it after `mote_await_room`, whose counts it keeps true. It waits for the GPU if it finds any. */
MoteStatus mote_evict(MoteWorld *world, const MoteClaim *claim, double count, double *room);
