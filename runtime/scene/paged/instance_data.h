/* Writes what the GPU needs to know of each emitter instance. */
#pragma once

#include "runtime/scene/effect.h"

/* How long a step lasts, and the share of the nodes' paths that it covers. */
typedef struct MoteRowStep {
    double dt, path_from, path_to;
} MoteRowStep;

/* Gives an emitter its counters, unless it has them. */
static inline MoteStatus mote_emitter_need_counters(MoteWorld *world, MoteEmitter *emitter) {
    if (emitter->counters) return MOTE_OK;
    emitter->counted_from = world->frame;
    return mote_counts_take(&world->shared.counts, &emitter->counters);
}

/* For an emitter that has just been stepped by `dt`, or that holds still. */
void mote_row_write(MoteWorld *world, MoteEmitterBatch *batch, MoteInstance *instance, const MoteRowStep *step);

/* Starts a copy of an emitter's row that has other params, for the births of an `emit`. */
MoteStatus mote_param_row_add(MoteWorld *world, const MoteEmitterBatch *batch, const MoteInstance *instance,
                              const MoteParam *params, uint32_t *address);

/* Fills in the rest of the last `count` such copies, once the row itself has been written. */
void mote_param_rows_complete(MoteWorld *world, const MoteEmitterBatch *batch, uint32_t row, uint32_t count);

/* Writes all of a batch's rows, as for a step in which no time passes and nothing moves. */
MoteStatus mote_rows_refresh(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch);

/* The same, unless the last step has left them. */
static inline MoteStatus mote_rows_need(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    if (mote_gpu_batch_has_rows(&batch->gpu_batch, &world->shared.rows, effect->rows.count)) return MOTE_OK;
    return mote_rows_refresh(world, effect, batch);
}
