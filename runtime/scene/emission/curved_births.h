/* Turns the births under a `rate_over_time` into runs of evenly spaced ones, which is all that the GPU takes. */
#pragma once

#include "runtime/scene/emission/rate_curve.h"

/* A birth that is this near to being due is due: an area is rounded, and may end just short of a whole number. */
#define MOTE_BIRTH_SLACK 1e-9

/* Births that are still to be listed. They fall within `span`, each when the curve's area reaches its own. */
typedef struct MoteCurvedBirths {
    const MoteRateCurve *curve;
    MoteSpan span;
    double count;
    double area, stride; /* of the first, and what each adds */
    double longest;      /* in seconds, what the next run is first tried with. It starts as 0 */
    double shortest;     /* the same, for the least that a run is cut to */
} MoteCurvedBirths;

typedef struct MoteEvenBirths {
    double count, time, interval;
} MoteEvenBirths;

/* Takes off those that are born by `time`, and gives their count. */
double mote_curved_births_pass(MoteCurvedBirths *births, double time);

/* Takes off the next run. Call it while `count` is 1 or more. The run's first and last births are exact, and the
 * others within about 0.05 ms. */
MoteEvenBirths mote_curved_births_next(MoteCurvedBirths *births);
