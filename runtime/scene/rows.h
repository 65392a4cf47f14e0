/* Writes what the GPU needs to know of each emitter instance. */
#pragma once

#include "runtime/scene/effect.h"

/* For an emitter that has just been stepped by `dt`, or that holds still. */
void mote_row_write(const MoteWorld *world, MoteGroup *group, MoteInstance *instance, double dt);

/* Writes all of a group's rows, holding still. */
MoteStatus mote_rows_refresh(const MoteWorld *world, const MoteEffect *effect, MoteGroup *group);
