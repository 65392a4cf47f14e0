/* Finds slots for births, and writes the jobs that the GPU fills them from. */
#pragma once

#include "runtime/scene/effect.h"

/* One emitter's step. */
typedef struct MoteStep {
    MoteWorld *world;
    MoteGroup *group;
    MoteInstance *instance;
    MoteEmitter *emitter;
    double start, end;         /* on the emitter's clock */
    double path_from, path_to; /* the share of its node's path that the step covers; both 1 to hold still */
    double born;               /* so far */
} MoteStep;

/* Evenly spaced births, while the emitter goes straight from one pose to another. */
typedef struct MoteRun {
    double count, time, interval;
    const MotePose *from, *to;
    double along, stride; /* how far between the poses the first birth is, and each from the last */
    double metres_apart;
    vec3 carrier, push;
} MoteRun;

/* What does not fit is dropped and counted. */
void mote_births_add(MoteStep *step, const MoteRun *run);
