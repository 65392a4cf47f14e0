/* How far back the particles at the end of a period can have seen. Time before that may be skipped. */
#pragma once

#include "runtime/scene/period.h"

/* The seconds at the end of a period that an instance must take in short steps: the longest that a particle and its
 * descendants live. It is infinite where no time can be skipped. */
double mote_horizon(const MoteWorld *world, const MotePeriod *period, const MoteInstance *instance);
