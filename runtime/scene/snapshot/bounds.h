/* An instance's bounds decide the order of drawing and whether it sleeps, so a snapshot has them, with the measurements
 * that are on their way. */
#pragma once

#include "runtime/base/serializer.h"
#include "runtime/scene/effect.h"

typedef struct MoteSavedBounds {
    MoteBounds bounds;
    bool asleep;
    uint32_t seen;
    bool is_measured[MOTE_READBACK_LAG];
    MoteMeasured measured[MOTE_READBACK_LAG];
} MoteSavedBounds;

void mote_serialize_bounds(MoteSerializer *serializer, MoteSavedBounds *saved);

/* The world must have been prepared to save. */
MoteSavedBounds mote_bounds_save(const MoteWorld *world, const MoteInstance *instance);

/* Call once all else about the instance has been restored. */
MoteStatus mote_bounds_restore(MoteWorld *world, MoteInstance *instance, MoteSerializer *serializer);
