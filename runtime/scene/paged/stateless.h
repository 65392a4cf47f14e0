/* Turns the instances of a stateless emitter into the runs that the GPU works its particles out from. */
#pragma once

#include "runtime/scene/effect.h"

/* Brings the batch's rows up to date, and empties its list of runs. */
MoteStatus mote_stateless_begin(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch);

/* Runs are drawn in the order that they are listed. What is past a limit is left out, and becomes the effect's
 * pending error. An exceeded budget gets no runs, so measure the budgets first. */
void mote_stateless_list(const MoteWorld *world, MoteEmitterBatch *batch, MoteInstance *instance);

/* GL. Binds what the listed runs need, if there are any. */
MoteStatus mote_stateless_end(MoteWorld *world, const MoteEmitterBatch *batch);

/* GL. Counts the living of every instance. */
MoteStatus mote_stateless_count_living(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch);

/* Whether any of its particles can be alive. */
bool mote_stateless_has_particles(const MoteEmitterBatch *batch, const MoteInstance *instance);
