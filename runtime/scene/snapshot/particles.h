/* One emitter of all of an effect's instances, oldest first, in a snapshot: its clocks, its particles, and its share of
 * the reports that are on their way. With those, a restored world frees and merges pages just as the saved one does. */
#pragma once

#include "runtime/base/serializer.h"
#include "runtime/scene/effect.h"

/* What the caller must keep beside the bytes. */
typedef struct MoteGroupShape {
    uint32_t instances, columns;
    bool stateless;
} MoteGroupShape;

/* GL. After `mote_world_prepare_to_save`. */
MoteStatus mote_group_save(MoteWorld *world, MoteEffect *effect, MoteGroup *group, MoteArchive *archive);

/* Reads it all and changes nothing. It gives the GPU memory that its pages need. */
MoteStatus mote_group_check(MoteArchive *archive, MoteGroupShape shape, double *gpu_bytes);

/* GL. For bytes that have been checked, and a group whose instances have just been made. If its definition has changed,
 * its particles are carried over as by a reload. */
MoteStatus mote_group_restore(MoteWorld *world, MoteEffect *effect, MoteGroup *group, MoteArchive *archive,
                              MoteGroupShape shape);
