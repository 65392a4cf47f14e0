/* Writes what the GPU needs to know of each emitter instance. */
#pragma once

#include "runtime/scene/effect.h"

/* How long a step lasts, and the share of the nodes' paths that it covers. */
typedef struct MoteRowStep {
    double dt, path_from, path_to;
} MoteRowStep;

/* For an emitter that has just been stepped by `dt`, or that holds still. */
void mote_row_write(const MoteWorld *world, MoteEmitterBatch *batch, MoteInstance *instance, MoteRowStep step);

/* Writes all of a batch's rows, as for a step in which no time passes and nothing moves. */
MoteStatus mote_rows_refresh(const MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch);
