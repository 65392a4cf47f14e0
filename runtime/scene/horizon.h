/* How far back the particles at the end of a period can have seen. Time before that may be skipped. */
#pragma once

#include "runtime/scene/period.h"

typedef struct MoteHorizon {
    /* At the end of a period, which an instance must take in short steps: the longest that a particle and its
     * descendants live. It is infinite where no time can be skipped. */
    double seconds;
    bool is_exact; /* to skip the rest changes no id, and leaves no dropped birth uncounted */
} MoteHorizon;

MoteHorizon mote_horizon(const MoteWorld *world, MotePeriod *period, const MoteInstance *instance);
