/* Lets the births of an `emit` read the params as they stood at the call. An emitter notes each change to a param
 * while it has emits queued, so those that see no change cost nothing. */
#pragma once

#include "runtime/scene/emission/emit_data.h"

/* Call before a param's value changes. */
MoteStatus mote_emit_params_keep(MoteInstance *instance, uint32_t param);

/* Goes through the params that an emitter's queued emits saw. */
typedef struct MoteEmitParams {
    MoteParam values[MOTE_MAX_PARAMS];
    uint32_t passed; /* of the emitter's `param_changes` */
} MoteEmitParams;

/* Gives the params that the queued emit `number` saw. Call it for each in turn, from 0. They are the instance's own
 * if none has changed since. */
const MoteParam *mote_emit_params_of(MoteEmitParams *walk, const MoteInstance *instance, const MoteEmitter *emitter,
                                     uint32_t number);
