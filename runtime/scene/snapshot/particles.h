/* One emitter of all of an effect's instances, oldest first, in a snapshot: its clocks, its particles, and its share of
 * the readbacks that are on their way. With those, a restored world frees and merges pages just as the saved one does.
 */
#pragma once

#include "runtime/base/serializer.h"
#include "runtime/scene/effect.h"

/* What the caller must keep beside the bytes. */
typedef struct MoteSavedBatchShape {
    uint32_t instances, columns;
    bool stateless;
} MoteSavedBatchShape;

/* GL. After `mote_world_prepare_to_save`. */
MoteStatus mote_emitter_batch_save(MoteWorld *world, MoteEffect *effect, MoteEmitterBatch *batch,
                                   MoteSerializer *serializer);

/* Reads it all and changes nothing. It gives the GPU memory that its pages need. */
MoteStatus mote_emitter_batch_check(MoteSerializer *serializer, MoteSavedBatchShape shape, double *gpu_bytes);

/* GL. For bytes that have been checked, and a batch whose instances have just been made. If its definition has changed,
 * its particles are carried over as by a reload. */
MoteStatus mote_emitter_batch_restore(MoteWorld *world, MoteEffect *effect, MoteEmitterBatch *batch,
                                      MoteSerializer *serializer, MoteSavedBatchShape shape);
