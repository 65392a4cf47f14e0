/* When an emitter's definition says that it gives birth. Times are on the emitter's clock. */
#pragma once

#include "runtime/base/random.h"
#include "runtime/scene/effect.h"

/* A birth this soon after the end of a step belongs to it: sixty sixtieths need not add up to quite one. */
#define MOTE_TIME_SLACK 1e-7

/* The schema asks the same of a constant; this holds a param to it. */
#define MOTE_SHORTEST_PERIOD 1e-3

typedef struct MoteSpan {
    double start, end;
} MoteSpan;

/* All that decides when one emitter of one instance gives birth. Its ranges are picked from the seed. */
typedef struct MoteSchedule {
    const MoteEmitterDefinition *definition;
    const MoteParam *params;
    uint32_t seed;
} MoteSchedule;

/* What each of those picks depends on besides. A curve takes all from its own on. */
enum { MOTE_STREAM_RATE = 1, MOTE_STREAM_DELAY, MOTE_STREAM_BURSTS, MOTE_STREAM_RATE_CURVE };

static inline MoteSchedule mote_schedule_of(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                                            const MoteEmitter *emitter) {
    return (MoteSchedule){definition, instance->params, emitter->seed};
}

/* A value that is not a range is its own other end. */
static inline MoteValue mote_other_end(MoteSchedule schedule, MoteValue value) {
    return value.range ? schedule.definition->range_ends.items[value.range - 1] : value;
}

static inline double mote_signed_value(MoteValue value, const MoteParam *params) {
    return value.scale == 0 ? value.base : value.base + value.scale * params[value.param].value[0];
}

/* A value that may be a range. It is the same at each call, while the range's ends are, and it may be negative. */
static inline double mote_pick(MoteSchedule schedule, MoteValue value, uint32_t stream) {
    double from = mote_signed_value(value, schedule.params);
    if (!value.range) return from;
    double to = mote_signed_value(mote_other_end(schedule, value), schedule.params);
    return from + (to - from) * mote_random(schedule.seed, stream);
}

static inline double mote_delay_of(MoteSchedule schedule) {
    double delay = mote_pick(schedule, schedule.definition->delay, MOTE_STREAM_DELAY);
    return MOTE_MAX(delay, 0);
}

static inline bool mote_is_emitting(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                                    const MoteEmitter *emitter) {
    return (!instance->stopped || emitter->resumed) && (emitter->has_active ? emitter->active : definition->active);
}

/* Before its `rate_over_time`. */
static inline double mote_rate_of(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                                  const MoteEmitter *emitter) {
    if (emitter->has_rate) return emitter->rate;
    double rate = mote_pick(mote_schedule_of(definition, instance, emitter), definition->rate, MOTE_STREAM_RATE);
    return MOTE_MAX(rate, 0);
}

/* What multiplies its rates and bursts. */
static inline double mote_quality_of(const MoteWorld *world, const MoteEmitterDefinition *definition) {
    return definition->ignores_quality ? 1 : world->quality;
}

/* While its rates apply. */
static inline MoteSpan mote_emitting_span(MoteSchedule schedule) {
    const MoteEmitterDefinition *definition = schedule.definition;
    double start = mote_delay_of(schedule);
    return (MoteSpan){start, definition->loop ? INFINITY : start + mote_value(definition->duration, schedule.params)};
}

static inline double mote_longest_life(const MoteEmitterDefinition *definition, const MoteParam *params) {
    double longest = definition->open_ended ? INFINITY : 0;
    for (uint32_t i = 0; i < definition->lifetimes.count; i++) {
        double life = mote_value(definition->lifetimes.items[i], params);
        longest = MOTE_MAX(longest, life);
    }
    return longest;
}

/* Lua and colliders may end a life sooner. */
static inline double mote_shortest_life(const MoteEmitterDefinition *definition, const MoteParam *params) {
    double shortest = INFINITY;
    for (uint32_t i = 0; i < definition->lifetimes.count; i++) {
        double life = mote_value(definition->lifetimes.items[i], params);
        shortest = MOTE_MIN(shortest, life);
    }
    return shortest;
}

/* The time after which its bursts are still to come. */
static inline double mote_bursts_done_until(const MoteEmitter *emitter) {
    return emitter->started ? emitter->clock + MOTE_TIME_SLACK : -1;
}

/* The time of the first burst later than `after`, or infinity, and how many all the bursts of that moment ask for. */
double mote_next_burst(MoteSchedule schedule, double after, double *count);

/* How many all of its bursts up to `time` ask for. */
double mote_burst_births(MoteSchedule schedule, double time);

/* The most that its bursts ask for in any stretch of this many seconds. */
double mote_most_burst_births(MoteSchedule schedule, double seconds);

/* Whether every one of its bursts repeats for ever. */
bool mote_bursts_are_endless(const MoteEmitterDefinition *definition, const MoteParam *params);

/* Whether the burst at `time`, which asks for `count`, gives a particle even if the quality rounds it to none. */
bool mote_burst_keeps_one(MoteSchedule schedule, double time, double count, double quality);

/* Whether time alone will bring it another birth. */
bool mote_schedule_has_more(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                            const MoteEmitter *emitter);
