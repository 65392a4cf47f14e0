#include "runtime/scene/population.h"

#include "runtime/scene/emission/rate_curve.h"
#include "runtime/scene/node_path.h"
#include "runtime/scene/paged/child_bounds.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/step_length.h"

/* An emitter with more lines of ancestors than this is taken to have no bound. */
enum { MAX_VISITS = 256 };

/* In metres a second: what Lua is taken to speed a parent up to. */
enum { FAST = 100 };

/* One instance in one period. */
typedef struct Forecast {
    const MoteWorld *world;
    const MotePeriod *period;
    const MoteInstance *instance;
    bool adds_living; /* those alive now count on top of the births, and not as some of them */
    int visits;
} Forecast;

/* A replay starts its instance again. */
static bool is_fresh(const Forecast *forecast) { return forecast->period->only == forecast->instance; }

/* The stretch of an emitter's clock in which its schedule runs. It is empty if that does not. */
static MoteSpan scheduled_span(const Forecast *forecast, const MoteEmitterBatch *batch) {
    const MoteInstance *instance = forecast->instance;
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    double seconds = mote_period_seconds(forecast->period, batch, instance);
    if (is_fresh(forecast)) {
        bool is_active = emitter->has_active ? emitter->active : batch->definition->active;
        return (MoteSpan){-1, is_active ? mote_value(batch->definition->prewarm, instance->params) + seconds : -1};
    }
    if (seconds < 0 || !mote_is_emitting(batch->definition, instance, emitter)) return (MoteSpan){-1, -1};
    return (MoteSpan){mote_bursts_done_until(emitter), emitter->clock + seconds + MOTE_TIME_SLACK};
}

/* A node that has been moved goes on its way evenly through the whole frame. */
static double rate_of(const Forecast *forecast, const MoteEmitterBatch *batch) {
    MoteInstance *instance = forecast->instance->effect->rows.items[forecast->instance->row];
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    double rate = mote_rate_of(batch->definition, instance, emitter) *
                  mote_rate_peak(mote_schedule_of(batch->definition, instance, emitter));
    double per_meter = mote_value(batch->definition->rate_per_meter, instance->params);
    double seconds = mote_period_seconds(forecast->period, batch, instance);
    MoteNode *node = mote_emitter_node(instance, emitter);
    uint32_t tick = forecast->world->tick;
    if (per_meter == 0 || seconds <= 0 || forecast->period->kind != MOTE_PERIOD_FRAME ||
        !mote_node_is_moving(node, tick))
        return rate;
    MotePose from = mote_node_pose_along(node, tick, 0);
    MotePose to = mote_node_pose_along(node, tick, 1);
    double length = 0;
    for (int axis = 0; axis < 3; axis++) length = hypot(length, to.position[axis] - from.position[axis]);
    return rate + per_meter * length / seconds;
}

/* The most that its rates and bursts give in any `window` seconds of a span. */
static double scheduled_births(const Forecast *forecast, const MoteEmitterBatch *batch, MoteSpan span, double window) {
    const MoteInstance *instance = forecast->instance;
    MoteSchedule schedule = mote_schedule_of(batch->definition, instance, &batch->emitters.items[instance->row]);
    if (span.end <= span.start) return 0;
    MoteSpan emitting = mote_emitting_span(schedule);
    double seconds = fmax(0, fmin(span.end, emitting.end) - fmax(span.start, emitting.start));
    double bursts = mote_burst_births(schedule, span.end) - mote_burst_births(schedule, span.start);
    return ceil(rate_of(forecast, batch) * fmin(seconds, window) - 1e-6) +
           ceil(fmin(bursts, mote_most_burst_births(schedule, fmin(window, span.end - span.start))));
}

/* The most children that a channel gives one parent in any `window` seconds. */
static double children_of_one(const Forecast *forecast, const MoteEmitterBatch *parents,
                              const MoteTriggerChannel *channel, double window) {
    const MoteInstance *instance = forecast->instance;
    double seconds = fmin(fmin(window, mote_longest_life(parents->definition, instance->params)),
                          fmax(0, mote_period_seconds(forecast->period, parents, instance)));
    double children = 0;
    for (uint32_t i = 0; i < channel->child_limits.count; i++) {
        MoteChildLimit limit = channel->child_limits.items[i];
        double count = mote_value(limit.count, instance->params);
        if (limit.when == MOTE_EACH_STEP) count = ceil(count) * (seconds / MOTE_LONGEST_STEP + 1);
        if (limit.when >= MOTE_EACH_SECOND) count *= seconds;
        if (limit.when == MOTE_EACH_METER) {
            double speed = mote_parents_top_speed(instance->effect->rows.items[instance->row], parents);
            count *= parents->definition->pipeline.has_update ? fmax(speed, FAST) : speed;
        }
        children += ceil(count);
    }
    return children;
}

static double most_seen(Forecast *forecast, const MoteEmitterBatch *batch, double window);

/* NOLINTNEXTLINE(misc-no-recursion): MAX_VISITS bounds it. */
static double most_born(Forecast *forecast, const MoteEmitterBatch *batch, double window) {
    if (++forecast->visits > MAX_VISITS) return INFINITY;
    const MoteInstance *instance = forecast->instance;
    const MoteEmitterBatch *batches = instance->effect->batches;
    double born = scheduled_births(forecast, batch, scheduled_span(forecast, batch), window);
    if (!batch->definition->pipeline.has_parents) return born;
    for (const MoteEmitterBatch *parents = batches; parents->definition && isfinite(born); parents++) {
        for (uint32_t n = 0; n < mote_child_channels(parents->definition); n++) {
            const MoteTriggerChannel *channel = &parents->definition->channels.items[n];
            if (channel->target != batch - batches || mote_period_seconds(forecast->period, parents, instance) < 0)
                continue;
            double each = children_of_one(forecast, parents, channel, window);
            double count = each > 0 ? most_seen(forecast, parents, window) : 0;
            if (count > 0) born += each * count;
        }
    }
    return born;
}

/* Those that it has, or has been asked for, at the start. */
static double living_now(const Forecast *forecast, const MoteEmitterBatch *batch) {
    if (is_fresh(forecast)) return 0;
    const MoteEmitter *emitter = &batch->emitters.items[forecast->instance->row];
    double living =
        fmin(mote_emitter_most_living(emitter), mote_capacity(batch->definition, forecast->instance->params));
    for (uint32_t i = 0; i < emitter->queued_emits.count; i++) living += emitter->queued_emits.items[i].count;
    return living;
}

/* The most that are alive at some time in any `window` seconds, if no cap drops any. One takes room for a whole step.
 * NOLINTNEXTLINE(misc-no-recursion): MAX_VISITS bounds it. */
static double most_seen(Forecast *forecast, const MoteEmitterBatch *batch, double window) {
    const MoteInstance *instance = forecast->instance;
    double life = fmax(mote_longest_life(batch->definition, instance->params), MOTE_LONGEST_STEP);
    double living = living_now(forecast, batch);
    double born = most_born(forecast, batch, window + life);
    bool outlast = life >= mote_period_seconds(forecast->period, batch, instance);
    return forecast->adds_living || outlast ? living + born : fmax(living, born);
}

static double most_alive(Forecast forecast, const MoteEmitterBatch *batch) { return most_seen(&forecast, batch, 0); }

static double most_in_world(const MoteWorld *world, const MotePeriod *period, bool adds_living) {
    double most = 0;
    MOTE_FOR_BATCHES(world, effect, batch) {
        if (batch->definition->pipeline.stateless) continue;
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            most += fmin(most_alive((Forecast){world, period, instance, adds_living, 0}, batch),
                         mote_capacity(batch->definition, instance->params));
        }
    }
    return most;
}

static MoteCapReach reach_of_world(const MoteWorld *world, const MotePeriod *period) {
    double cap = world->options.max_particles;
    if (isinf(cap) || most_in_world(world, period, true) <= cap) return MOTE_CAP_OUT_OF_REACH;
    return most_in_world(world, period, false) <= cap ? MOTE_CAP_REACHED_AT_FIRST : MOTE_CAP_IN_REACH;
}

static MoteCapReach reach_of_capacity(Forecast forecast, const MoteEmitterBatch *batch) {
    double cap = mote_capacity(batch->definition, forecast.instance->params);
    if (isinf(cap)) return MOTE_CAP_OUT_OF_REACH;
    if (most_alive(forecast, batch) > cap) return MOTE_CAP_IN_REACH;
    forecast.adds_living = true;
    return most_alive(forecast, batch) > cap ? MOTE_CAP_REACHED_AT_FIRST : MOTE_CAP_OUT_OF_REACH;
}

MoteCapReach mote_world_cap_reach(const MoteWorld *world, MotePeriod *period) {
    if (period->world_reach == MOTE_CAP_UNKNOWN) period->world_reach = reach_of_world(world, period);
    return period->world_reach;
}

MoteCapReach mote_cap_reach(const MoteWorld *world, MotePeriod *period, const MoteEmitterBatch *batch,
                            const MoteInstance *instance) {
    MoteCapReach of_world = mote_world_cap_reach(world, period);
    MoteCapReach own = reach_of_capacity((Forecast){world, period, instance, false, 0}, batch);
    return MOTE_MAX(of_world, own);
}

bool mote_gives_birth_late(const MoteWorld *world, const MotePeriod *period, const MoteInstance *instance,
                           double seconds) {
    Forecast forecast = {world, period, instance, false, 0};
    for (const MoteEmitterBatch *batch = instance->effect->batches; batch->definition; batch++) {
        MoteSpan span = scheduled_span(&forecast, batch);
        span.start = fmax(span.start, span.end - seconds);
        if (!batch->definition->pipeline.stateless && scheduled_births(&forecast, batch, span, seconds) > 0)
            return true;
    }
    return false;
}
