#include "runtime/scene/emission/schedule.h"

/* The schema asks the same of a constant; this holds a param to it. */
static const double SHORTEST_PERIOD = 1e-3;

/* Bursts that come closer together than this are as good as a rate, so a low quality may leave some of them out. */
static const double CLOSE_BURSTS = 0.04;

/* The first repeat of a burst, in a cycle from `start`, that is later than `after` and at most `last` into it. */
static double next_in_cycle(const MoteBurst *burst, const MoteParam *params, double start, double last, double after) {
    double time = mote_value(burst->time, params);
    double every = fmax(mote_value(burst->every, params), SHORTEST_PERIOD);
    double repeat = fmax(0, floor((after - start - time) / every));
    if (start + (time + repeat * every) <= after) repeat++;
    if (start + (time + repeat * every) <= after) repeat++;
    double offset = time + repeat * every;
    bool happens = repeat + 1 <= mote_value(burst->times, params) && offset <= last && start + offset > after;
    return happens ? start + offset : INFINITY;
}

static double next_of(const MoteEmitterDefinition *definition, const MoteBurst *burst, const MoteParam *params,
                      double after) {
    double delay = mote_value(definition->delay, params);
    double duration = mote_value(definition->duration, params);
    if (!definition->loop || !isfinite(duration))
        return next_in_cycle(burst, params, delay, duration + MOTE_TIME_SLACK, after);

    /* The end of one cycle is the start of the next, and belongs to that. */
    duration = fmax(duration, SHORTEST_PERIOD);
    double cycle = fmax(0, floor((after - delay) / duration));
    double next = INFINITY;
    for (int ahead = 0; ahead < 3 && !isfinite(next); ahead++) {
        next = next_in_cycle(burst, params, delay + (cycle + ahead) * duration, duration - MOTE_TIME_SLACK, after);
    }
    return next;
}

double mote_next_burst(const MoteEmitterDefinition *definition, const MoteParam *params, double after, double *count) {
    double soonest = INFINITY;
    *count = 0;
    for (uint32_t i = 0; i < definition->bursts.count; i++) {
        const MoteBurst *burst = &definition->bursts.items[i];
        double time = next_of(definition, burst, params, after);
        if (time < soonest) *count = 0;
        if (time <= soonest) *count += mote_value(burst->count, params);
        soonest = fmin(soonest, time);
    }
    return soonest;
}

static double repeats_by(const MoteBurst *burst, const MoteParam *params, double offset) {
    double since = offset - mote_value(burst->time, params);
    double every = fmax(mote_value(burst->every, params), SHORTEST_PERIOD);
    return since < 0 ? 0 : fmin(floor(mote_value(burst->times, params)), floor(since / every) + 1);
}

double mote_burst_births(const MoteEmitterDefinition *definition, const MoteParam *params, double time) {
    double duration = mote_value(definition->duration, params);
    double offset = time - mote_value(definition->delay, params);
    double last = duration + MOTE_TIME_SLACK;
    double cycles = 0;
    if (definition->loop && isfinite(duration) && offset > 0) {
        duration = fmax(duration, SHORTEST_PERIOD);
        cycles = floor(offset / duration);
        offset -= cycles * duration;
        last = duration - MOTE_TIME_SLACK;
    }
    double births = 0;
    for (uint32_t i = 0; i < definition->bursts.count; i++) {
        const MoteBurst *burst = &definition->bursts.items[i];
        double whole = cycles > 0 ? cycles * repeats_by(burst, params, last) : 0;
        births += (whole + repeats_by(burst, params, fmin(offset, last))) * mote_value(burst->count, params);
    }
    return births;
}

double mote_most_burst_births(const MoteEmitterDefinition *definition, const MoteParam *params, double seconds) {
    double duration = mote_value(definition->duration, params);
    bool cycles = definition->loop && isfinite(duration);
    if (cycles) duration = fmax(duration, SHORTEST_PERIOD);
    double births = 0;
    for (uint32_t i = 0; i < definition->bursts.count; i++) {
        const MoteBurst *burst = &definition->bursts.items[i];
        double in_cycle = repeats_by(burst, params, duration + (cycles ? -MOTE_TIME_SLACK : MOTE_TIME_SLACK));
        double in_stretch = floor(seconds / fmax(mote_value(burst->every, params), SHORTEST_PERIOD)) + 1;
        double returns = cycles ? floor(seconds / duration) + 1 : 1;
        births += fmin(in_cycle * returns, in_stretch * (returns + cycles)) * mote_value(burst->count, params);
    }
    return births;
}

bool mote_bursts_are_endless(const MoteEmitterDefinition *definition, const MoteParam *params) {
    if (isfinite(mote_value(definition->duration, params))) return definition->loop;
    for (uint32_t i = 0; i < definition->bursts.count; i++) {
        if (isfinite(mote_value(definition->bursts.items[i].times, params))) return false;
    }
    return true;
}

bool mote_burst_keeps_one(const MoteEmitterDefinition *definition, const MoteParam *params, double time, double count,
                          double quality) {
    double earlier_count = 0;
    return count >= 1 && quality > 0 &&
           mote_next_burst(definition, params, time - CLOSE_BURSTS, &earlier_count) >= time - MOTE_TIME_SLACK;
}

bool mote_schedule_has_more(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                            const MoteEmitter *emitter) {
    if (!mote_is_emitting(definition, instance, emitter)) return false;
    MoteSpan span = mote_emitting_span(definition, instance->params);
    if (mote_rate_of(definition, instance, emitter) > 0 && emitter->clock + MOTE_TIME_SLACK < span.end) return true;
    double count = 0;
    return isfinite(mote_next_burst(definition, instance->params, mote_bursts_done_until(emitter), &count));
}
