/* Counts the living in each page of the batches whose slots are mostly dead, and merges their pages. All of it is GL.
 */
#pragma once

#include "runtime/scene/effect.h"

/* At the end of a frame. Only some frames have a count. */
MoteStatus mote_occupancy_send(MoteWorld *world);

/* At the start of a frame, for an emitter that is sparse. It does nothing unless a count of its pages is due. */
MoteStatus mote_occupancy_compact(MoteWorld *world, MoteEmitterBatch *batch, MoteEmitter *emitter);

/* The rest are for snapshots. This gives whether a count of the batch, from this frame, is still to be used. */
bool mote_occupancy_is_pending(const MoteWorld *world, const MoteEmitterBatch *batch, uint32_t frame);

/* A page's living in that count, or all of its slots. It waits for the GPU. */
uint32_t mote_occupancy_of(MoteWorld *world, const MoteEmitterBatch *batch, const MotePage *page);

/* Puts a page's living back in the count. */
MoteStatus mote_occupancy_restore(MoteWorld *world, MotePage *page, uint32_t living);
