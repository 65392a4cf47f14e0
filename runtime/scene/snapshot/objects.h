/* What a snapshot holds of each kind of object. How they are linked, and all that has a name, is the caller's.
 * A change to what one of these writes is a new version of the format: see docs/snapshots.md. */
#pragma once

#include "runtime/base/serializer.h"
#include "runtime/scene/effect.h"

/* All but its parent. One that has been read is stale. */
void mote_serialize_node(MoteSerializer *serializer, MoteNode *node);

void mote_serialize_instance(MoteSerializer *serializer, MoteInstance *instance);

/* Serializes all of an emitter but its node and its pages. Reading allocates a history and child state if it had
 * them, even if it then fails. */
void mote_serialize_emitter(MoteSerializer *serializer, MoteEmitter *emitter);

/* What recent changes to params have left for its queued emits and for the bound on its children. */
bool mote_has_param_changes(const MoteEmitter *emitter);
void mote_serialize_param_changes(MoteSerializer *serializer, MoteEmitter *emitter);

/* All but its instance. */
void mote_serialize_event(MoteSerializer *serializer, MoteEvent *event);

/* Its clocks, forces and totals. */
void mote_serialize_world(MoteSerializer *serializer, MoteWorld *world);
