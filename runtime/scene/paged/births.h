/* Finds slots for births, and writes the jobs that the GPU fills them from. */
#pragma once

#include "runtime/scene/budget/budget.h"

/* One emitter's step. */
typedef struct MoteStep {
    MoteWorld *world;
    MoteEmitterBatch *batch;
    MoteInstance *instance;
    MoteEmitter *emitter;
    MoteBudget *budget;        /* or null */
    double start, end;         /* on the emitter's clock */
    double path_from, path_to; /* the share of its node's path that the step covers; both 1 to hold still */
    uint32_t birth_flags;      /* BIRTHS_* */
    double born;               /* so far */
    uint32_t param_rows;       /* that it has added */
    bool is_skipped;           /* its births only take their ids */
    bool has_cap;              /* a capacity, or `max_particles` */
    bool holds_births;         /* see late_births.h */
    double pace;               /* at which a ribbon grows, in metres a second */
} MoteStep;

/* A straight piece of an emitter's path. */
typedef struct MotePathSegment {
    MotePose from, to;
    double length;
} MotePathSegment;

/* Evenly spaced births, in one frame or along a travel. */
typedef struct MoteBirthRun {
    double count, time, interval;
    const MoteCoordinateFrame *frame; /* for an emitter that holds still, which most do */
    const MotePathSegment *segment;   /* for any other */
    double along, stride;             /* how far along the travel the first birth is, and each from the last */
    const float *inherited_velocity;  /* the emitter's velocity, or null for none */
    const float *extra_velocity;      /* what is added to each particle's, or null */
    double life;                      /* the longest */
    uint32_t param_row;               /* the address of the params that they are launched with, or 0 for the usual */
    uint32_t data;                    /* the address of the data of their `emit` among the rows, or 0 */
    bool has_looks;                   /* that has a colour or a size */
} MoteBirthRun;

/* How many of a run's first births would die within the step. They take their ids and nothing else, so a long step
 * costs what a short one does. */
double mote_overdue_births(const MoteStep *step, const MoteBirthRun *run);

/* Places up to `room` of the others. The rest are dropped and counted. */
void mote_births_place(MoteStep *step, const MoteBirthRun *run, double room);
