/* Turns the instances of a stateless emitter into the runs that the GPU works its particles out from. */
#pragma once

#include "runtime/scene/effect.h"

/* Brings the group's rows up to date, and empties its list of runs. */
MoteStatus mote_stateless_begin(MoteWorld *world, const MoteEffect *effect, MoteGroup *group);

/* Runs are drawn in the order that they are listed. What is past a limit is left out, as the effect's trouble, and
 * an overspent account has none: measure the accounts first. */
void mote_stateless_list(const MoteWorld *world, MoteGroup *group, MoteInstance *instance);

/* GL. Binds what the listed runs need, if there are any. */
MoteStatus mote_stateless_end(MoteWorld *world, const MoteGroup *group);

/* GL. Counts the living of every instance. */
MoteStatus mote_stateless_tally(MoteWorld *world, const MoteEffect *effect, MoteGroup *group);

/* Whether any of its particles can be alive. */
bool mote_stateless_has_particles(const MoteGroup *group, const MoteInstance *instance);
