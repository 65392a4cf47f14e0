#include "runtime/scene/step_length.h"

#include "runtime/scene/emission/rate_curve.h"
#include "runtime/scene/instance.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/scene/population.h"
#include "runtime/scene/world_physics.h"

static const double SHORTEST_STEP = 1e-3;

/* A chain that has an end falls behind by at most a step for each generation, and catches up when it ends. */
static const double SHORTEST_STEP_FOR_CHAINS = 1.0 / 240;

/* In a longer period, the counts at its start do not show whether a cap will be reached. */
static const double FORESEEABLE = 0.25;

/* Where lifetimes spread down to nothing, under 0.5% of the living are born and die within a step of this share of
 * the mean. */
static const double SHARE_OF_MEAN_LIFE = 1.0 / 8;

/* How many of an emitter's ancestors are looked at, to find its rate. */
enum { MAX_VISITS = 64 };

static double mean_life(const MoteEmitterDefinition *definition, const MoteParam *params) {
    double sum = 0;
    for (uint32_t i = 0; i < definition->lifetimes.count; i++)
        sum += mote_value(definition->lifetimes.items[i], params);
    return sum / definition->lifetimes.count;
}

/* Roughly its births a second, with its parents' children but with no bursts. A parent is taken to collide once.
 * NOLINTNEXTLINE(misc-no-recursion): MAX_VISITS bounds it. */
static double steady_rate(const MoteEmitterBatch *batch, const MoteInstance *instance, int *visits) {
    const MoteEmitterBatch *batches = instance->effect->batches;
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    MoteSchedule schedule = mote_schedule_of(batch->definition, instance, emitter);
    bool is_on =
        mote_is_emitting(batch->definition, instance, emitter) && emitter->clock < mote_emitting_span(schedule).end;
    double rate = is_on ? mote_rate_of(batch->definition, instance, emitter) * mote_rate_peak(schedule) : 0;
    if (!batch->definition->pipeline.has_parents || ++*visits > MAX_VISITS) return rate;
    for (const MoteEmitterBatch *parents = batches; parents->definition; parents++) {
        for (uint32_t n = 0; n < mote_child_channels(parents->definition); n++) {
            const MoteTriggerChannel *channel = &parents->definition->channels.items[n];
            for (uint32_t i = 0; channel->target == batch - batches && i < channel->child_limits.count; i++) {
                MoteChildLimit limit = channel->child_limits.items[i];
                double count = mote_value(limit.count, instance->params);
                if (limit.when == MOTE_EACH_SECOND) {
                    rate += count * mote_emitter_most_living(&parents->emitters.items[instance->row]);
                } else if (limit.when != MOTE_EACH_METER && isfinite(count) && !parents->definition->feeds_itself) {
                    rate += count * steady_rate(parents, instance, visits);
                }
            }
        }
    }
    return rate;
}

static double world_rate(const MoteWorld *world, MotePeriod *period) {
    if (period->has_world_rate) return period->world_rate;
    period->has_world_rate = true;
    MOTE_FOR_BATCHES(world, effect, batch) {
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            if (!batch->definition->pipeline.stateless && !instance->paused && !instance->asleep)
                period->world_rate += steady_rate(batch, instance, &(int){0});
        }
    }
    return period->world_rate;
}

static bool is_near_cap(const MoteWorld *world, MotePeriod *period, const MoteEmitterBatch *batch,
                        const MoteInstance *instance) {
    double seconds = mote_period_seconds(period, batch, instance);
    if (seconds > FORESEEABLE) return mote_cap_reach(world, period, batch, instance) != MOTE_CAP_OUT_OF_REACH;
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    double peak = mote_rate_peak(mote_schedule_of(batch->definition, instance, emitter));
    double births = mote_rate_of(batch->definition, instance, emitter) * peak * seconds;
    return 2 * (mote_emitter_most_living(emitter) + births) > mote_capacity(batch->definition, instance->params) ||
           2 * (world->born - world->lost + world->promised + births) > world->options.max_particles;
}

/* A step's births are tested against a cap together, so one that died within the step would take another's room. */
static double for_short_lives(const MoteWorld *world, MotePeriod *period, const MoteEmitterBatch *batch,
                              const MoteInstance *instance) {
    const MoteEmitterDefinition *definition = batch->definition;
    double shortest = mote_shortest_life(definition, instance->params);
    if (shortest >= MOTE_LONGEST_STEP || !is_near_cap(world, period, batch, instance)) return INFINITY;
    return fmax(shortest, mean_life(definition, instance->params) * SHARE_OF_MEAN_LIFE);
}

/* Whether the living of the last readback, with the births of the frames since and of this one, come near a cap. */
static bool may_fill(double cap, double living, double births) {
    return 2 * living + (MOTE_READBACK_LAG + 1) * births > cap;
}

/* The same, where only the GPU knows how long lives are. While a cap is full, their mean is the cap over the rate. */
static double for_early_deaths(const MoteWorld *world, MotePeriod *period, const MoteEmitterBatch *batch,
                               const MoteInstance *instance) {
    if (!batch->definition->dies_early && !mote_world_has_colliders(world)) return INFINITY;
    double rate = steady_rate(batch, instance, &(int){0});
    if (rate == 0) return INFINITY;
    double seconds = mote_period_seconds(period, batch, instance);
    double length = INFINITY;
    double capacity = mote_capacity(batch->definition, instance->params);
    if (capacity >= 1 && capacity * SHARE_OF_MEAN_LIFE < rate * MOTE_LONGEST_STEP) {
        const MoteEmitter *emitter = &batch->emitters.items[instance->row];
        double living = world->has_received && period->kind == MOTE_PERIOD_FRAME
                            ? mote_counters_at(world, emitter, world->frame - MOTE_READBACK_LAG)[COUNTER_LIVING]
                            : mote_emitter_most_living(emitter);
        if (may_fill(capacity, living, rate * seconds)) length = capacity / rate * SHARE_OF_MEAN_LIFE;
    }
    double most = world->options.max_particles;
    if (isfinite(most) && most >= 1 && may_fill(most, world->born - world->lost, world_rate(world, period) * seconds))
        length = fmin(length, most / world_rate(world, period) * SHARE_OF_MEAN_LIFE);
    bool is_far = length < MOTE_LONGEST_STEP && seconds > FORESEEABLE && !is_near_cap(world, period, batch, instance);
    return is_far ? INFINITY : length;
}

static double for_cap(const MoteWorld *world, MotePeriod *period, const MoteEmitterBatch *batch,
                      const MoteInstance *instance) {
    if (!mote_has_capacity(batch->definition) && isinf(world->options.max_particles)) return INFINITY;
    double by_lifetime = for_short_lives(world, period, batch, instance);
    return fmax(fmin(by_lifetime, for_early_deaths(world, period, batch, instance)), SHORTEST_STEP);
}

/* A step makes one generation, so it must be no longer than the life of a child that has children. */
static double for_generations(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    const MoteEmitterDefinition *definition = batch->definition;
    if (!definition->pipeline.has_parents || mote_child_channels(definition) == 0) return INFINITY;
    const MoteChildState *child_state = batch->emitters.items[instance->row].child_state;
    double life = mean_life(definition, instance->params);
    if (life >= MOTE_LONGEST_STEP || (child_state && mote_instance_finished(instance))) return INFINITY;
    if (definition->feeds_itself && life < SHORTEST_STEP * (1 - 1e-6) && child_state && child_state->living > 0) {
        mote_describe_failure(MOTE_BAD_ARGUMENT, "feeds itself with lives of %g s, and a step is at least %g s", life,
                              SHORTEST_STEP);
        mote_effect_set_time_error(instance->effect);
    }
    return fmax(life, definition->feeds_itself ? SHORTEST_STEP : SHORTEST_STEP_FOR_CHAINS);
}

double mote_step_length(const MoteWorld *world, MotePeriod *period, const MoteEmitterBatch *batch,
                        const MoteInstance *instance) {
    double by_cap = for_cap(world, period, batch, instance);
    double by_generations = for_generations(batch, instance);
    return MOTE_MIN(MOTE_LONGEST_STEP, MOTE_MIN(by_cap, by_generations));
}
