#include "runtime/scene/emission/rate_curve.h"

/* A definition's `rate_curve` has these values for each key, or those after them for a wave. */
enum { KEY_TIME, KEY_VALUE, KEY_BIAS, KEY_SLOPE, KEY_VALUES };
enum { WAVE_OFFSET, WAVE_AMPLITUDE, WAVE_FREQUENCY, WAVE_PHASE };

static const double PI = 3.14159265358979323846;

/* A wave with fewer swings than this is a constant. */
static const double LEAST_FREQUENCY = 1e-6;

static double number_of(MoteSchedule schedule, uint32_t index) {
    return mote_pick(schedule, schedule.definition->rate_curve.items[index], MOTE_STREAM_RATE_CURVE + index);
}

/* The area under the segment that ends at a key, up to `u` of the way through it. */
static double segment_area(const MoteRateKey *end, double u) {
    const MoteRateKey *start = end - 1;
    double eased = u * u * (end->bias + u * ((1 + 2 * (end->slope - end->bias)) / 3 - u * end->slope / 2));
    return (end->time - start->time) * (start->value * u + (end->value - start->value) * eased);
}

/* It adds a key at each end, since the curve holds still outside its own. */
static void open_keys(MoteRateCurve *curve, MoteSchedule schedule) {
    MoteRateKey *key = curve->keys;
    *key = (MoteRateKey){.value = fmax(number_of(schedule, KEY_VALUE), 0)};
    uint32_t count = MOTE_MIN(schedule.definition->rate_curve.count / KEY_VALUES, (uint32_t)MOTE_MAX_RATE_KEYS);
    for (uint32_t i = 0; i <= count; i++, key++) {
        key[1] = (MoteRateKey){.time = 1, .value = key->value};
        if (i < count) {
            key[1].time = fmin(fmax(number_of(schedule, i * KEY_VALUES + KEY_TIME), key->time), 1);
            key[1].value = fmax(number_of(schedule, i * KEY_VALUES + KEY_VALUE), 0);
            key[1].bias = number_of(schedule, i * KEY_VALUES + KEY_BIAS);
            key[1].slope = number_of(schedule, i * KEY_VALUES + KEY_SLOPE);
        }
        key[1].area = key->area + segment_area(key + 1, 1);
        curve->peak = fmax(curve->peak, key[1].value);
    }
    curve->count = count + 2;
}

/* It leaves the amplitude and the frequency positive. */
static void open_wave(MoteRateCurve *curve, MoteSchedule schedule) {
    double amplitude = number_of(schedule, WAVE_AMPLITUDE);
    double frequency = number_of(schedule, WAVE_FREQUENCY);
    double phase = fmod(number_of(schedule, WAVE_PHASE), 2 * PI) + (amplitude < 0 ? PI : 0);
    curve->offset = number_of(schedule, WAVE_OFFSET);
    curve->amplitude = fabs(amplitude);
    curve->frequency = fabs(frequency);
    curve->phase = frequency < 0 ? PI - phase : phase;
    if (curve->frequency < LEAST_FREQUENCY) {
        curve->offset += curve->amplitude * sin(curve->phase);
        curve->amplitude = 0;
        curve->frequency = 1;
    }
    curve->peak = fmax(curve->offset + curve->amplitude, 0);
}

/* An antiderivative, by the angle, of the part of a wave that is above 0. */
static double wave_area(const MoteRateCurve *curve, double angle) {
    if (curve->offset >= curve->amplitude) return curve->offset * angle - curve->amplitude * cos(angle);
    if (curve->offset <= -curve->amplitude) return 0;
    double rises = -asin(curve->offset / curve->amplitude);
    double swings = floor((angle - rises) / (2 * PI));
    double swing_area = curve->offset * (PI - 2 * rises) + 2 * curve->amplitude * cos(rises);
    angle = fmin(angle - swings * 2 * PI, PI - rises);
    return swings * swing_area + curve->offset * angle - curve->amplitude * cos(angle);
}

/* The first key after `u`, or else the last. */
static const MoteRateKey *key_after(const MoteRateCurve *curve, double u) {
    uint32_t low = 1;
    for (uint32_t high = curve->count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        *(curve->keys[middle].time > u ? &high : &low) = middle + (curve->keys[middle].time <= u);
    }
    return &curve->keys[low];
}

static double area_to(const MoteRateCurve *curve, double u) {
    if (curve->count == 0) {
        double turn = 2 * PI * curve->frequency;
        return (wave_area(curve, curve->phase + turn * u) - wave_area(curve, curve->phase)) / turn;
    }
    const MoteRateKey *key = key_after(curve, u);
    if (u >= key->time) return key->area;
    return key[-1].area + segment_area(key, (u - key[-1].time) / (key->time - key[-1].time));
}

void mote_rate_curve_open(MoteRateCurve *curve, MoteSchedule schedule) {
    const MoteEmitterDefinition *definition = schedule.definition;
    double shortest = definition->loop ? MOTE_SHORTEST_PERIOD : MOTE_TIME_SLACK;
    curve->start = mote_delay_of(schedule);
    curve->duration = fmin(fmax(mote_value(definition->duration, schedule.params), shortest), ENDLESS);
    curve->loops = definition->loop;
    curve->peak = 0;
    curve->count = 0;
    (definition->rate_is_wave ? open_wave : open_keys)(curve, schedule);
    curve->area = area_to(curve, 1);
}

double mote_rate_curve_area(const MoteRateCurve *curve, double time) {
    double u = fmax(time - curve->start, 0) / curve->duration;
    double cycles = curve->loops ? floor(u) : 0;
    return (cycles * curve->area + area_to(curve, fmin(u - cycles, 1))) * curve->duration;
}

double mote_rate_curve_turn(const MoteRateCurve *curve, double time) {
    double u = fmax(time - curve->start, 0) / curve->duration;
    if (u >= 1 && !curve->loops) return INFINITY;
    double cycles = floor(u);
    double next = 0;
    if (curve->count) {
        next = key_after(curve, u - cycles)->time;
    } else {
        double turn = 2 * PI * curve->frequency;
        next = ((floor((curve->phase + turn * (u - cycles)) / PI - 0.5) + 1.5) * PI - curve->phase) / turn;
    }
    return curve->start + (cycles + fmin(next, 1)) * curve->duration;
}

double mote_rate_peak(MoteSchedule schedule) {
    if (!mote_has_rate_curve(schedule.definition)) return 1;
    MoteRateCurve curve;
    mote_rate_curve_open(&curve, schedule);
    return curve.peak;
}

double mote_rate_seconds(MoteSchedule schedule, MoteSpan span) {
    if (span.end <= span.start) return 0;
    if (!mote_has_rate_curve(schedule.definition)) return span.end - span.start;
    MoteRateCurve curve;
    mote_rate_curve_open(&curve, schedule);
    return mote_rate_curve_area(&curve, span.end) - mote_rate_curve_area(&curve, span.start);
}
