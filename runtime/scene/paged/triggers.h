/* The step of a batch that has triggers, and the children and events that come of it. All of it is GL. */
#pragma once

#include "runtime/scene/effect.h"

/* Lists the rows that move in the batch's trigger buffer, ready for `mote_gpu_batch_trigger`. */
MoteStatus mote_triggers_prepare(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch);

/* Gives birth to children and sends events, once the trigger buffer has been written. A replay or a prewarm sends no
 * events. */
MoteStatus mote_triggers_deliver(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch,
                                 bool tells_events);
