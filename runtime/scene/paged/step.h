/* One step of the simulation, for all of a world's effects at once, so that they share its barriers. */
#pragma once

#include "runtime/scene/period.h"

/* GL. Effects whose `steps` are all taken sit it out. */
MoteStatus mote_step_take(MoteWorld *world, const MotePeriod *period, uint32_t number);
