/* What can be done to one emitter of one instance, named by its index in the definition. */
#pragma once

#include "runtime/scene/emission/emit_data.h"

/* Ends its particles and queued emits, and turns its clock back. */
void mote_emitter_rewind(MoteWorld *world, MoteInstance *instance, uint32_t index);

/* For one that a reload has made stateless, or no longer so: its life so far is replayed in the new way. */
void mote_emitter_convert(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance);

/* Whether to start again would give back all that it has: its instance runs, and its own births came from bursts. */
bool mote_emitter_can_restart_bursts(const MoteEmitterBatch *batch, const MoteInstance *instance);

/* Ends its particles and turns its clock back. It keeps its queued emits. */
void mote_emitter_restart_bursts(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance);

/* Ends its particles. */
void mote_emitter_empty(MoteWorld *world, MoteEmitterBatch *batch, uint32_t row);

/* Frees all but its pages, and leaves it zeroed. */
void mote_emitter_finish(MoteWorld *world, MoteEmitter *emitter);

/* With no parent, it follows its instance again. */
MoteStatus mote_emitter_attach(MoteWorld *world, MoteInstance *instance, uint32_t index, MoteNode *parent);

/* `position` replaces the emitter's and may be null, and `velocity` is added. Both are in world space. */
MoteStatus mote_emitter_emit(MoteWorld *world, MoteInstance *instance, uint32_t index, double count,
                             const double *position, const double velocity[3], const MoteEmitValue *values,
                             uint32_t value_count);

MoteStatus mote_emitter_set_rate(MoteWorld *world, MoteInstance *instance, uint32_t index, double rate);

/* Fails if this many living particles could not fit the GPU even if they had it to themselves. */
MoteStatus mote_check_particles(const MoteWorld *world, double particles, uint32_t columns, bool stateless);
