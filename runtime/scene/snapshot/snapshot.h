/* What a world does as a whole when it is saved or restored. */
#pragma once

#include "runtime/base/serializer.h"
#include "runtime/scene/effect.h"

/* GL. Waits for the GPU, and queues the events that are on their way. What the world goes on to do is unchanged. */
MoteStatus mote_world_prepare_to_save(MoteWorld *world);

/* GL. For a world that has been emptied of instances, nodes, props, forces and colliders. */
MoteStatus mote_world_restore(MoteWorld *world, MoteSerializer *serializer);

/* Makes an effect with no instances the world's newest, and decides which rows its next instances will get: those at
 * the end of `order`, last first. `order` has each row once. */
MoteStatus mote_effect_lay_rows(MoteWorld *world, MoteEffect *effect, const uint32_t *order, uint32_t rows);

/* An emitter that the snapshot goes on to say nothing of starts now, as one that a reload has added does. */
MoteStatus mote_instance_restore(MoteWorld *world, MoteInstance *instance, MoteSerializer *serializer);
