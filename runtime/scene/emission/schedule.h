/* When an emitter's definition says that it gives birth. Times are on the emitter's clock. */
#pragma once

#include "runtime/scene/effect.h"

/* A birth this soon after the end of a step belongs to it: sixty sixtieths need not add up to quite one. */
#define MOTE_TIME_SLACK 1e-7

typedef struct MoteSpan {
    double start, end;
} MoteSpan;

static inline bool mote_is_emitting(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                                    const MoteEmitter *emitter) {
    return (!instance->stopped || emitter->resumed) && (emitter->has_active ? emitter->active : definition->active);
}

static inline double mote_rate_of(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                                  const MoteEmitter *emitter) {
    return emitter->has_rate ? emitter->rate : mote_value(definition->rate, instance->params);
}

/* What multiplies its rates and bursts. */
static inline double mote_quality_of(const MoteWorld *world, const MoteEmitterDefinition *definition) {
    return definition->leads_to_events ? 1 : world->quality;
}

/* While its rates apply. */
static inline MoteSpan mote_emitting_span(const MoteEmitterDefinition *definition, const MoteParam *params) {
    double start = mote_value(definition->delay, params);
    return (MoteSpan){start, definition->loop ? INFINITY : start + mote_value(definition->duration, params)};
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
double mote_next_burst(const MoteEmitterDefinition *definition, const MoteParam *params, double after, double *count);

/* How many all of its bursts up to `time` ask for. */
double mote_burst_births(const MoteEmitterDefinition *definition, const MoteParam *params, double time);

/* The most that its bursts ask for in any stretch of this many seconds. */
double mote_most_burst_births(const MoteEmitterDefinition *definition, const MoteParam *params, double seconds);

/* Whether every one of its bursts repeats for ever. */
bool mote_bursts_are_endless(const MoteEmitterDefinition *definition, const MoteParam *params);

/* Whether the burst at `time`, which asks for `count`, gives a particle even if the quality rounds it to none. */
bool mote_burst_keeps_one(const MoteEmitterDefinition *definition, const MoteParam *params, double time, double count,
                          double quality);

/* Whether time alone will bring it another birth. */
bool mote_schedule_has_more(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                            const MoteEmitter *emitter);
