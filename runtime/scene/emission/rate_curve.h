/* `rate_over_time`. An emitter's births follow the area under its curve, in seconds: the k-th comes when the rate times
 * that area reaches k. Times are on the emitter's clock. */
#pragma once

#include "runtime/scene/emission/schedule.h"

enum { MOTE_MAX_RATE_KEYS = 256 };

typedef struct MoteRateKey {
    double time, value;
    double bias, slope; /* of the ease that ends here, as in runtime/math/keys.lua */
    double area;        /* up to here */
} MoteRateKey;

/* A curve with one instance's params and picks. Its own times run from 0 to 1. */
typedef struct MoteRateCurve {
    double start, duration;
    bool loops;
    double area, peak;                          /* of one cycle */
    double offset, amplitude, frequency, phase; /* of a wave, which gives nothing while it is below 0 */
    uint32_t count;                             /* of its keys; a wave has none */
    MoteRateKey keys[MOTE_MAX_RATE_KEYS + 2];
} MoteRateCurve;

static inline bool mote_has_rate_curve(const MoteEmitterDefinition *definition) {
    return definition->rate_curve.count > 0;
}

/* For an emitter that has one. */
void mote_rate_curve_open(MoteRateCurve *curve, MoteSchedule schedule);

/* The area from the end of the delay up to `time`. */
double mote_rate_curve_area(const MoteRateCurve *curve, double time);

/* The first time after `time` at which the curve may turn from rising to falling, or back. */
double mote_rate_curve_turn(const MoteRateCurve *curve, double time);

/* These two serve any emitter. The first gives the most that its rate is multiplied by. The second gives the seconds
 * of a span within its emitting span, each weighted by the curve. */
double mote_rate_peak(MoteSchedule schedule);
double mote_rate_seconds(MoteSchedule schedule, MoteSpan span);
