#include "runtime/scene/emission/curved_births.h"

/* In seconds: how far the middle of a run may be from its true time, and how short a run is worth cutting. */
static const double TOLERANCE = 2e-5, SHORTEST_RUN = 1e-4;

/* However fast a curve swings, a span has no more runs than a few times this. */
static const double MOST_RUNS = 65536;

/* How many are born by a time at which the area is `area`. */
static double count_by(const MoteCurvedBirths *births, double area) {
    return fmin(fmax(floor((area - births->area) / births->stride + MOTE_BIRTH_SLACK) + 1, 0), births->count);
}

static void take_off(MoteCurvedBirths *births, double count, double time) {
    births->count -= count;
    births->area += count * births->stride;
    births->span.start = time;
}

/* The earliest time in a span at which the birth with this number is due, or else the span's end. */
static double time_of(const MoteCurvedBirths *births, double number, MoteSpan span) {
    double area = (births->area + (number - 2 * MOTE_BIRTH_SLACK) * births->stride) * (1 - 1e-14);
    while (span.end - span.start > MOTE_TIME_SLACK + span.end * 1e-15) {
        double middle = (span.start + span.end) / 2;
        *(mote_rate_curve_area(births->curve, middle) >= area ? &span.end : &span.start) = middle;
    }
    return span.end;
}

double mote_curved_births_pass(MoteCurvedBirths *births, double time) {
    if (time <= births->span.start) return 0;
    double count =
        time >= births->span.end ? births->count : count_by(births, mote_rate_curve_area(births->curve, time));
    take_off(births, count, fmin(time, births->span.end));
    return count;
}

/* The curve only rises or only falls up to its next turn, so the middle of a run shows how far the whole strays. */
static double end_of_run(MoteCurvedBirths *births, double start) {
    const MoteRateCurve *curve = births->curve;
    double seconds = fmin(mote_rate_curve_turn(curve, start) - start, births->longest);
    seconds = fmin(fmax(seconds, births->shortest), births->span.end - start);
    double before = mote_rate_curve_area(curve, start);
    double whole = mote_rate_curve_area(curve, start + seconds) - before;
    while (seconds > births->shortest && whole > births->stride) {
        double half = mote_rate_curve_area(curve, start + seconds / 2) - before;
        if (fabs(half - whole / 2) * seconds <= TOLERANCE * whole) break;
        seconds /= 2;
        whole = half;
    }
    births->longest = 2 * seconds;
    return start + seconds;
}

MoteEvenBirths mote_curved_births_next(MoteCurvedBirths *births) {
    if (births->shortest == 0) {
        births->longest = births->span.end - births->span.start;
        births->shortest = fmax(SHORTEST_RUN, births->longest / MOST_RUNS);
    }
    MoteEvenBirths run = {.count = 1, .time = time_of(births, 0, births->span)};
    double end = end_of_run(births, run.time);
    run.count =
        end >= births->span.end ? births->count : fmax(count_by(births, mote_rate_curve_area(births->curve, end)), 1);
    if (run.count > 1)
        run.interval = (time_of(births, run.count - 1, (MoteSpan){run.time, end}) - run.time) / (run.count - 1);
    take_off(births, run.count, end);
    return run;
}
