/* The children of skipped time are never born, but they take their ids. So later ones get the ids, and with those the
 * random values, that they would have had. */
#pragma once

#include "runtime/scene/effect.h"

/* Whether all the children of an emitter's particles can be counted without moving those. With `has_living`, that
 * takes in the particles that it has now. */
bool mote_children_are_countable(const MoteEmitterDefinition *definition, const MoteParam *params, bool has_living);

/* GL. Ends an emitter's particles, and skips the descendants that they would still have had. It waits for the GPU if
 * there are any. */
MoteStatus mote_skip_living(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance);

/* Skips the descendants of this many births. */
void mote_skip_descendants(const MoteEmitterBatch *batch, const MoteInstance *instance, uint32_t births);
