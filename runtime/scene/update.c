#include "runtime/scene/update.h"

#include "runtime/gpu/render/hazes.h"
#include "runtime/gpu/render/reduced.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/scene/instance.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/scene/paged/measuring.h"
#include "runtime/scene/view/particle_lights.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/paged/step.h"
#include "runtime/scene/paged/triggers.h"
#include "runtime/scene/paged/wrapping.h"
#include "runtime/scene/world_physics.h"

/* A replay takes its last FINE_STEPS at the usual frame rate, so a short one gives just what playing would. */
static const double REPLAY_STEP = 1.0 / 60;
enum { FINE_STEPS = 3600, MOVES_PER_FRAME = 32, PREFETCH_ROWS = 12 };

/* The pages set aside for children grow with the steps that are not yet reported. So where there are triggers, a frame
 * ends after as many as the default `max_dt` takes. Without them, it ends only so that pages are freed and merged. */
enum { MAX_STEPS_WITH_TRIGGERS = 8, MAX_STEPS_IN_FRAME = 256 };

/* An advance is taken in strides. One that skips time is a single stride, since each would have to take its own last
 * stretch in short steps. */
enum { STRIDES = 64 };

static MoteStatus send_frame(MoteWorld *world, bool is_idle) {
    MOTE_TRY(mote_count_readbacks_send(world, is_idle));
    MOTE_TRY(mote_events_send(world));
    world->frame++;
    world->steps_in_frame = 0;
    world->has_received = false;
    return MOTE_OK;
}

static MoteStatus receive_frame(MoteWorld *world) {
    if (world->has_received) return MOTE_OK;
    world->has_received = true;
    MOTE_TRY(mote_events_collect(world, world->frame - MOTE_READBACK_LAG));
    MOTE_TRY(mote_count_readbacks_receive(world));
    return mote_pools_flush(&world->gpu);
}

static MoteStatus count_step(MoteWorld *world, uint32_t number, bool has_triggers) {
    if (has_triggers ? world->steps_in_frame >= MAX_STEPS_WITH_TRIGGERS : (number + 1) % MAX_STEPS_IN_FRAME == 0) {
        MOTE_TRY(receive_frame(world));
        MOTE_TRY(send_frame(world, false));
        MOTE_TRY(receive_frame(world));
    }
    world->steps_in_frame += has_triggers;
    return MOTE_OK;
}

/* A child's clock starts below 0 if its parents are prewarmed for longer than it is. */
static void begin_prewarm(const MotePeriod *period, const MoteEffect *effect) {
    for (MoteEmitterBatch *batch = effect->batches; effect->steps && batch->definition; batch++) {
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            double seconds = mote_period_seconds(period, batch, instance);
            if (seconds < 0 || instance->is_refused) continue;
            MoteEmitter *emitter = &batch->emitters.items[instance->row];
            double own = mote_own_prewarm(batch, instance);
            emitter->clock_offset += own;
            emitter->clock -= seconds - own;
        }
    }
}

static MoteStatus run_period(MoteWorld *world, MotePeriod period) {
    uint32_t steps = 0;
    uint32_t steps_with_triggers = 0;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        MoteEffect *effect = world->effects.items[i];
        mote_period_divide(world, &period, effect);
        if (period.kind == MOTE_PERIOD_PREWARM) begin_prewarm(&period, effect);
        steps = MOTE_MAX(steps, effect->steps);
        if (effect->has_triggers) steps_with_triggers = MOTE_MAX(steps_with_triggers, effect->steps);
    }
    /* A prewarm or a replay may come before the frame's update. */
    if (steps_with_triggers) MOTE_TRY(receive_frame(world));
    for (uint32_t number = 0; number < steps; number++) {
        MOTE_TRY(count_step(world, number, number < steps_with_triggers));
        MOTE_TRY(mote_step_take(world, &period, number));
    }
    return MOTE_OK;
}

MoteStatus mote_world_flush(MoteWorld *world) {
    MOTE_TRY(mote_pools_flush(&world->gpu));
    if (!world->needs_prewarm) return MOTE_OK;
    world->needs_prewarm = false;
    MoteStatus status = run_period(world, (MotePeriod){.kind = MOTE_PERIOD_PREWARM, .path_from = 1, .path_to = 1});
    MOTE_FOR_BATCHES(world, effect, batch) {
        for (uint32_t row = 0; row < effect->rows.count; row++) {
            MoteEmitter *emitter = &batch->emitters.items[row];
            emitter->warmed = true;
            emitter->replay = 0;
            if (!emitter->started) emitter->clock = 0;
        }
    }
    return status;
}

static MoteStatus defragment_emitter(MoteGpu *gpu, MotePool *pool, MoteEmitter *emitter, uint32_t *moves) {
    MOTE_TRY(mote_page_list_defragment(gpu, pool, &emitter->page_list, moves));
    if (!emitter->child_state) return MOTE_OK;
    return mote_page_reserve_defragment(gpu, pool, &emitter->child_state->page_reserve, moves);
}

/* Each move is a copy of its own, so a frame makes only a few. */
static MoteStatus defragment(MoteWorld *world) {
    uint32_t moves = MOVES_PER_FRAME;
    for (MotePool *pool = world->shared.pools; pool; pool = pool->next) {
        if (!mote_pool_is_fragmented(&world->gpu, pool)) continue;
        MOTE_TRY(mote_pool_flush(&world->gpu, pool));
        mote_gpu_barrier();
        MOTE_FOR_BATCHES(world, effect, batch) {
            for (uint32_t row = 0; batch->gpu_batch.pool == pool && row < effect->rows.count; row++)
                MOTE_TRY(defragment_emitter(&world->gpu, pool, &batch->emitters.items[row], &moves));
        }
    }
    return mote_pools_flush(&world->gpu);
}

static MoteStatus follow_wrapping(MoteWorld *world) {
    if (world->effects_that.wrap == 0) return MOTE_OK;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        const MoteEffect *effect = world->effects.items[i];
        for (MoteEmitterBatch *batch = effect->batches; effect->definition.wraps && batch->definition; batch++) {
            if (batch->definition->wraps) MOTE_TRY(mote_wrapping_follow(world, effect, batch));
        }
    }
    return mote_pools_flush(&world->gpu);
}

/* Clears `is_idle` if any stateless emitter has particles. */
static MoteStatus count_stateless(MoteWorld *world, bool *is_idle) {
    for (uint32_t i = 0; i < world->effects.count && world->effects_that.are_stateless; i++) {
        const MoteEffect *effect = world->effects.items[i];
        for (MoteEmitterBatch *batch = effect->batches; effect->definition.has_stateless && batch->definition;
             batch++) {
            if (batch->gpu_batch.pipeline->stateless) MOTE_TRY(mote_stateless_count_living(world, effect, batch));
            *is_idle &= batch->gpu_batch.run_pages == 0;
        }
    }
    return MOTE_OK;
}

static MoteStatus age_instances(MoteWorld *world, const MoteEffect *effect, double seconds) {
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        if (row + PREFETCH_ROWS < effect->rows.count) MOTE_PREFETCH(effect->rows.items[row + PREFETCH_ROWS]);
        MoteInstance *instance = effect->rows.items[row];
        if (!instance || instance->paused || instance->asleep || instance->is_refused) continue;
        instance->time += seconds * instance->time_scale;
        if (!instance->watched) continue;
        bool finished = mote_instance_finished(instance);
        if (finished && !instance->was_finished) MOTE_TRY(MOTE_PUSH(world->finished, instance->handle));
        instance->was_finished = finished;
    }
    return MOTE_OK;
}

static MoteStatus end_frame(MoteWorld *world, double seconds, bool is_idle) {
    for (uint32_t i = 0; i < world->effects.count; i++) {
        if (i + PREFETCH_ROWS < world->effects.count) MOTE_PREFETCH(world->effects.items[i + PREFETCH_ROWS]->oldest);
        MOTE_TRY(age_instances(world, world->effects.items[i], seconds));
    }
    mote_shared_trim(&world->gpu, is_idle);
    mote_triggers_trim(world);
    mote_reduced_trim(&world->gpu);
    mote_haze_surfaces_trim(&world->gpu);
    MOTE_TRY(mote_stream_end_frame(&world->gpu, is_idle));
    return send_frame(world, is_idle);
}

MoteStatus mote_world_update(MoteWorld *world, double seconds, double path_from, double path_to) {
    world->gpu.dispatches = 0;
    world->finished.count = 0;
    world->updates++;
    mote_stopwatch_begin_round(&world->shared.round, MOTE_UPDATING);
    MOTE_TRY(receive_frame(world));
    mote_timer_arm(&world->gpu, &world->update_timer);
    MOTE_TRY(mote_world_flush(world));
    MOTE_TRY(follow_wrapping(world));
    mote_rows_empty(&world->shared.rows);
    world->rows_stale = false;
    mote_world_physics_advance(world, seconds, path_from, path_to);
    MOTE_TRY(run_period(
        world,
        (MotePeriod){.kind = MOTE_PERIOD_FRAME, .seconds = seconds, .path_from = path_from, .path_to = path_to}));
    MOTE_TRY(defragment(world));
    mote_budgets_measure(world);
    bool is_idle = !mote_pools_have_pages(&world->gpu);
    MOTE_TRY(count_stateless(world, &is_idle));
    MOTE_TRY(mote_measure_instances(world));
    MOTE_TRY(mote_particle_lights_update(world));
    mote_timer_stop(&world->gpu);
    mote_events_fall_due(world);
    MOTE_TRY(end_frame(world, seconds, is_idle));
    world->update_dispatches = world->gpu.dispatches;
    if (path_to >= 1) mote_world_reset_interpolation(world);
    return MOTE_OK;
}

MoteStatus mote_world_plan_advance(const MoteWorld *world, double seconds, uint32_t *strides) {
    bool is_best_whole = false;
    MOTE_TRY(mote_period_check(world, (MotePeriod){.kind = MOTE_PERIOD_FRAME, .seconds = seconds}, &is_best_whole));
    *strides = is_best_whole ? 1 : STRIDES;
    return MOTE_OK;
}

void mote_world_reset_interpolation(MoteWorld *world) {
    world->tick++;
    world->gpu.loading_deadline = 0;
}

static bool is_stateless(const MoteEffect *effect) {
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++) {
        if (!effect->batches[i].gpu_batch.pipeline->stateless) return false;
    }
    return true;
}

MoteStatus mote_instance_seek(MoteWorld *world, MoteInstance *instance, double time) {
    MotePeriod period = {.kind = MOTE_PERIOD_REPLAY, .path_from = 1, .path_to = 1, .only = instance};
    double whole_steps = is_stateless(instance->effect) ? 0 : floor(time / REPLAY_STEP + 1e-6);
    double rest = time - whole_steps * REPLAY_STEP;
    period.seconds = fmax(0, whole_steps - FINE_STEPS) * REPLAY_STEP;
    MOTE_TRY(mote_period_check(world, period, &(bool){false}));
    mote_instance_restart(world, instance);
    MOTE_TRY(mote_world_flush(world));
    if (period.seconds > 0) MOTE_TRY(run_period(world, period));
    period.seconds = REPLAY_STEP;
    for (int i = (int)fmin(whole_steps, FINE_STEPS); i > 0; i--) MOTE_TRY(run_period(world, period));
    period.seconds = rest;
    if (rest > 1e-9) MOTE_TRY(run_period(world, period));
    instance->time = time;
    return MOTE_OK;
}
