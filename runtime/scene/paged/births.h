/* Finds slots for births, and writes the jobs that the GPU fills them from. */
#pragma once

#include "runtime/scene/budget/budget.h"

/* One emitter's step. */
typedef struct MoteStep {
    MoteWorld *world;
    MoteGroup *group;
    MoteInstance *instance;
    MoteEmitter *emitter;
    MoteAccount *account;      /* or null */
    double start, end;         /* on the emitter's clock */
    double path_from, path_to; /* the share of its node's path that the step covers; both 1 to hold still */
    double born;               /* so far */
    double pace;               /* at which a ribbon is paid out, in metres a second */
} MoteStep;

/* A straight piece of an emitter's path. */
typedef struct MoteTravel {
    MotePose from, to;
    double length;
} MoteTravel;

/* Evenly spaced births, in one frame or along a travel. */
typedef struct MoteRun {
    double count, time, interval;
    const MoteFrame *frame;   /* for an emitter that holds still, which most do */
    const MoteTravel *travel; /* for any other */
    double along, stride;     /* how far along the travel the first birth is, and each from the last */
    const float *carrier;     /* the emitter's velocity, or null for none */
    const float *push;        /* what is added to each particle's, or null */
} MoteRun;

/* What does not fit is dropped and counted. */
void mote_births_add(MoteStep *step, const MoteRun *run);
