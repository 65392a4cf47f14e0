#include "runtime/scene/update.h"

#include "runtime/scene/budget/usage.h"
#include "runtime/scene/instance.h"
#include "runtime/scene/profile.h"
#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/paged/step.h"
#include "runtime/scene/world_physics.h"
#include "runtime/scene/paged/wrapping.h"
#include "runtime/gpu/particles/shared_kernels.h"

/* An effect whose motion has a closed form takes any time in one step. Others take steps of up to LONGEST_STEP, until
 * that would be more than MAX_STEPS. */
static const double LONGEST_STEP = 1.0 / 30;
static const double REPLAY_STEP = 1.0 / 60;
enum { MAX_STEPS = 256, MAX_REPLAY_STEPS = 3600, MOVES_PER_FRAME = 32, PREFETCH_ROWS = 12 };

/* The pages set aside for children grow with the steps that are not yet reported. So where there are triggers, a frame
 * ends after this many, which is as many as the default `max_dt` takes. */
enum { MAX_STEPS_IN_FRAME = 8 };

static uint32_t steps_for(const MoteWorld *world, const MotePass *pass, const MoteEffect *effect) {
    if (!effect->oldest || (pass->only && pass->only->effect != effect)) return 0;
    uint32_t steps = pass->kind != MOTE_PASS_PREWARM;
    for (const MoteGroup *group = effect->groups; group && group->definition; group++) {
        bool is_short = group->definition->needs_short_steps || isfinite(world->options.max_particles) ||
                        mote_surroundings_any(world);
        if (!is_short && steps > 0) continue;
        double longest = -1;
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            longest = fmax(longest, mote_pass_seconds(pass, group, instance));
        }
        double needed = is_short ? fmin(MAX_STEPS, ceil(longest / LONGEST_STEP - 1e-3)) : 1;
        if (longest >= 0) steps = MOTE_MAX(steps, (uint32_t)fmax(needed, 1));
    }
    return steps;
}

static MoteStatus settle_batches(MoteWorld *world) {
    MOTE_FOR_GROUPS(world, effect, group) MOTE_TRY(mote_batch_settle(&world->gpu, &group->batch));
    return MOTE_OK;
}

static MoteStatus send_frame(MoteWorld *world) {
    MOTE_TRY(mote_reports_send(world));
    MOTE_TRY(mote_events_send(world));
    world->frame++;
    world->steps_in_frame = 0;
    world->has_received = false;
    return MOTE_OK;
}

static MoteStatus receive_frame(MoteWorld *world) {
    if (world->has_received) return MOTE_OK;
    world->has_received = true;
    MOTE_TRY(mote_events_collect(world, world->frame - MOTE_REPORT_LAG));
    MOTE_TRY(mote_reports_receive(world));
    return settle_batches(world);
}

static MoteStatus count_step_with_triggers(MoteWorld *world) {
    if (world->steps_in_frame >= MAX_STEPS_IN_FRAME) {
        MOTE_TRY(send_frame(world));
        MOTE_TRY(receive_frame(world));
    }
    world->steps_in_frame++;
    return MOTE_OK;
}

static MoteStatus run_pass(MoteWorld *world, MotePass pass) {
    uint32_t steps = 0;
    uint32_t steps_with_triggers = 0;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        MoteEffect *effect = world->effects.items[i];
        effect->steps = steps_for(world, &pass, effect);
        steps = MOTE_MAX(steps, effect->steps);
        if (effect->has_triggers) steps_with_triggers = MOTE_MAX(steps_with_triggers, effect->steps);
    }
    /* A prewarm or a replay may come before the frame's update. */
    if (steps_with_triggers) MOTE_TRY(receive_frame(world));
    for (uint32_t number = 0; number < steps; number++) {
        if (number < steps_with_triggers) MOTE_TRY(count_step_with_triggers(world));
        MOTE_TRY(mote_step_take(world, &pass, number));
    }
    return MOTE_OK;
}

MoteStatus mote_world_settle(MoteWorld *world) {
    MOTE_TRY(settle_batches(world));
    if (!world->needs_prewarm) return MOTE_OK;
    world->needs_prewarm = false;
    MotePass pass = {.kind = MOTE_PASS_PREWARM, .path_from = 1, .path_to = 1};
    MOTE_FOR_GROUPS(world, effect, group) {
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            group->emitters.items[instance->row].lead += fmax(0, mote_pass_seconds(&pass, group, instance));
        }
    }
    MoteStatus status = run_pass(world, pass);
    MOTE_FOR_GROUPS(world, effect, group) {
        for (uint32_t row = 0; row < effect->rows.count; row++) {
            group->emitters.items[row].warmed = true;
            group->emitters.items[row].replay = 0;
        }
    }
    return status;
}

/* Each move is a copy of its own, so a frame makes only a few. */
static MoteStatus gather_strays(MoteWorld *world) {
    uint32_t moves = MOVES_PER_FRAME;
    MOTE_FOR_GROUPS(world, effect, group) {
        bool awaits_census = group->reported[(world->frame - 1) % MOTE_REPORT_LAG].has_census;
        if (awaits_census || !mote_pool_is_scattered(&world->gpu, &group->batch.pool)) continue;
        for (uint32_t row = 0; row < effect->rows.count; row++) {
            MOTE_TRY(mote_chain_lower(&world->gpu, &group->batch.pool, &group->emitters.items[row].chain, &moves));
        }
        MOTE_TRY(mote_batch_settle(&world->gpu, &group->batch));
    }
    return MOTE_OK;
}

static MoteStatus age_instances(MoteWorld *world, const MoteEffect *effect, double seconds) {
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        if (row + PREFETCH_ROWS < effect->rows.count) __builtin_prefetch(effect->rows.items[row + PREFETCH_ROWS]);
        MoteInstance *instance = effect->rows.items[row];
        if (!instance || instance->paused) continue;
        instance->time += seconds * instance->time_scale;
        if (!instance->watched) continue;
        bool finished = mote_instance_finished(instance);
        if (finished && !instance->was_finished) MOTE_TRY(MOTE_PUSH(world->finished, instance->handle));
        instance->was_finished = finished;
    }
    return MOTE_OK;
}

static MoteStatus end_frame(MoteWorld *world, double seconds) {
    for (uint32_t i = 0; i < world->effects.count; i++)
        MOTE_TRY(age_instances(world, world->effects.items[i], seconds));
    bool idle = true;
    MOTE_FOR_GROUPS(world, effect, group) idle &= mote_batch_is_empty(&group->batch);
    MOTE_TRY(mote_stream_end_frame(&world->gpu, idle));
    return send_frame(world);
}

MoteStatus mote_world_update(MoteWorld *world, double seconds, double path_from, double path_to) {
    world->gpu.dispatches = 0;
    world->finished.count = 0;
    world->updates++;
    MOTE_TRY(receive_frame(world));
    mote_timer_arm(&world->gpu, &world->update_timer);
    MOTE_TRY(mote_world_settle(world));
    MOTE_FOR_GROUPS(world, effect, group) {
        if (!group->definition->wraps) continue;
        MOTE_TRY(mote_wrapping_follow(world, effect, group));
        MOTE_TRY(mote_batch_settle(&world->gpu, &group->batch));
    }
    mote_surroundings_advance(world, seconds, path_from, path_to);
    MOTE_TRY(run_pass(
        world, (MotePass){.kind = MOTE_PASS_FRAME, .seconds = seconds, .path_from = path_from, .path_to = path_to}));
    mote_gpu_trim_scratch(&world->gpu);
    MOTE_TRY(gather_strays(world));
    mote_accounts_measure(world);
    MOTE_FOR_GROUPS(world, effect, group) {
        mote_profile_begin(world, group, MOTE_PROFILE_TALLY);
        MoteStatus status = group->batch.kit->stateless ? mote_stateless_tally(world, effect, group) : MOTE_OK;
        mote_profile_end(world, group);
        MOTE_TRY(status);
    }
    mote_timer_stop(&world->gpu);
    mote_events_fall_due(world);
    MOTE_TRY(end_frame(world, seconds));
    world->rows_stale = false;
    world->update_dispatches = world->gpu.dispatches;
    if (path_to >= 1) mote_world_hold(world);
    return MOTE_OK;
}

void mote_world_hold(MoteWorld *world) {
    world->tick++;
    world->gpu.linked_this_frame = false;
}

static bool is_stateless(const MoteEffect *effect) {
    for (uint32_t i = 0; i < mote_group_count(effect); i++) {
        if (!effect->groups[i].batch.kit->stateless) return false;
    }
    return true;
}

MoteStatus mote_instance_seek(MoteWorld *world, MoteInstance *instance, double time) {
    mote_instance_restart(world, instance);
    MOTE_TRY(mote_world_settle(world));
    MotePass pass = {.kind = MOTE_PASS_REPLAY, .path_from = 1, .path_to = 1, .only = instance};
    double whole_steps = is_stateless(instance->effect) ? 0 : floor(time / REPLAY_STEP + 1e-6);
    double rest = time - whole_steps * REPLAY_STEP;
    if (whole_steps > MAX_REPLAY_STEPS) {
        pass.seconds = (whole_steps - MAX_REPLAY_STEPS) * REPLAY_STEP;
        MOTE_TRY(run_pass(world, pass));
    }
    pass.seconds = REPLAY_STEP;
    for (int i = (int)fmin(whole_steps, MAX_REPLAY_STEPS); i > 0; i--) MOTE_TRY(run_pass(world, pass));
    pass.seconds = rest;
    if (rest > 1e-9) MOTE_TRY(run_pass(world, pass));
    instance->time = time;
    return MOTE_OK;
}
