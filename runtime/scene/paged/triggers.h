/* Shares trigger buffers out among the batches of a step, and makes children and events from them. All of it is GL. */
#pragma once

#include "runtime/scene/effect.h"

/* Whether a batch can share a trigger buffer with those that have been added since the last was opened. A batch that
 * may write more records than it has room for shares with none, so that it cannot take another's room. */
bool mote_triggers_fit(const MoteWorld *world, MoteSteppingBatch *stepping);

/* Adds a batch to the next trigger buffer, and gives the source of its first row's events. A replay or a prewarm tells
 * no events. */
MoteStatus mote_triggers_add(MoteWorld *world, MoteSteppingBatch *stepping, bool tells_events, uint32_t *first_source);

/* Opens that buffer, once the pages are listed. It gives null if none of them has triggers. */
MoteStatus mote_triggers_open(MoteWorld *world, const MoteTriggerBuffer **trigger_buffer);

/* Gives birth to children and sends events, once every trigger buffer has been written. */
MoteStatus mote_triggers_deliver(MoteWorld *world);

/* At the end of a step. */
void mote_triggers_forget(MoteWorld *world);

/* Once in each update: frees the buffers that no step has used since the last call. */
void mote_triggers_trim(MoteWorld *world);
void mote_triggers_free(MoteWorld *world);

/* Call when the GPU has dropped births: tells each effect whose records may have been too many for a texture. */
void mote_triggers_explain_drops(MoteWorld *world);
