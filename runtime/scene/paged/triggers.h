/* The step of a group that has triggers, and the children and events that come of it. All of it is GL. */
#pragma once

#include "runtime/scene/effect.h"

/* Lists the rows that move in the group's outbox, ready for `mote_batch_trigger`. */
MoteStatus mote_triggers_prepare(MoteWorld *world, const MoteEffect *effect, MoteGroup *group);

/* Once the outbox has been written. A step that is only a replay or a prewarm tells no events. */
MoteStatus mote_triggers_deliver(MoteWorld *world, const MoteEffect *effect, MoteGroup *group, bool tells_events);
