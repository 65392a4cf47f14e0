/* What a snapshot holds of the data of an emitter's emits: those that are queued, and those in its history. */
#pragma once

#include "runtime/base/serializer.h"
#include "runtime/scene/effect.h"

bool mote_has_emit_data(const MoteEmitter *emitter);

/* While reading, the emitter's emits must have been read. Data for one that it lacks is passed over. */
void mote_serialize_emit_data(MoteSerializer *serializer, MoteEmitter *emitter);
