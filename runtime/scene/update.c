#include "runtime/scene/update.h"

#include "runtime/scene/emission.h"
#include "runtime/scene/instance.h"
#include "runtime/scene/reports.h"
#include "runtime/scene/rows.h"

/* An effect whose motion has a closed form takes any time in one step. Others take steps of up to LONGEST_STEP, until
 * that would be more than MAX_STEPS. */
static const double LONGEST_STEP = 1.0 / 30;
static const double REPLAY_STEP = 1.0 / 60;
enum { MAX_STEPS = 256, MAX_REPLAY_STEPS = 3600, MOVES_PER_FRAME = 32, PREFETCH_ROWS = 12 };

typedef struct Pass {
    enum { PASS_FRAME, PASS_PREWARM, PASS_REPLAY } kind;
    double seconds;
    double path_from, path_to;
    const MoteInstance *only; /* for a replay */
} Pass;

/* How long the pass lasts for one emitter. It is negative for one that takes no part. */
static double seconds_for(const Pass *pass, const MoteGroup *group, const MoteInstance *instance) {
    switch (pass->kind) {
    case PASS_FRAME:
        return instance->paused ? -1 : pass->seconds * instance->time_scale;
    case PASS_PREWARM:
        return group->emitters.items[instance->row].warmed ? -1
                                                           : mote_value(group->definition->prewarm, instance->params);
    default:
        return instance == pass->only ? pass->seconds : -1;
    }
}

static uint32_t steps_for(const MoteWorld *world, const Pass *pass, const MoteEffect *effect) {
    if (!effect->oldest || (pass->only && pass->only->effect != effect)) return 0;
    uint32_t steps = pass->kind != PASS_PREWARM;
    for (const MoteGroup *group = effect->groups; group && group->definition; group++) {
        bool is_short = group->definition->needs_short_steps || isfinite(world->options.max_particles);
        if (!is_short && steps > 0) continue;
        double longest = -1;
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            longest = fmax(longest, seconds_for(pass, group, instance));
        }
        double needed = is_short ? fmin(MAX_STEPS, ceil(longest / LONGEST_STEP - 1e-3)) : 1;
        if (longest >= 0) steps = MOTE_MAX(steps, (uint32_t)fmax(needed, 1));
    }
    return steps;
}

static void step_emitter(MoteStep *step, const Pass *pass, double dt) {
    MoteEmitter *emitter = step->emitter;
    step->start = emitter->clock;
    step->end = emitter->clock + dt;
    step->born = 0;
    mote_chain_expire(&step->group->batch.pool, &emitter->chain, dt > 0 ? step->end : -INFINITY);
    if (pass->kind == PASS_FRAME && emitter->requests.count) mote_emit_requests(step);
    mote_emit_scheduled(step);
    emitter->clock = step->end;
    emitter->started = true;
}

/* With thousands of instances, a step is mostly waiting for memory: each has a record and two pages far apart.
 * Unless it is inlined, GCC finds that this has no effect, and drops it. */
__attribute__((always_inline)) static inline void prefetch_row(const MoteEffect *effect, const MoteGroup *group,
                                                               uint32_t row) {
    const MoteInstance *instance = row < effect->rows.count ? effect->rows.items[row] : NULL;
    if (!instance) return;
    __builtin_prefetch(instance);
    __builtin_prefetch(&instance->node.frame);
    __builtin_prefetch(&instance->node.jumped_tick);
    const MoteChain *chain = &group->emitters.items[row].chain;
    if (chain->pages == 0) return;
    __builtin_prefetch(&mote_pool_page(&group->batch.pool, chain->first)->expiry);
    __builtin_prefetch(mote_pool_page(&group->batch.pool, chain->last));
    __builtin_prefetch(&mote_pool_page(&group->batch.pool, chain->last)->touched);
}

static MoteStatus plan_step(MoteWorld *world, const Pass *pass, MoteEffect *effect, MoteGroup *group, uint32_t number) {
    double share = (pass->path_to - pass->path_from) / effect->steps;
    MoteStep step = {
        .world = world,
        .group = group,
        .path_from = pass->path_from + share * number,
        .path_to = number + 1 == effect->steps ? pass->path_to : pass->path_from + share * (number + 1),
    };
    MOTE_TRY(mote_batch_begin_rows(&group->batch, effect->rows.count));
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        prefetch_row(effect, group, row + PREFETCH_ROWS);
        step.instance = effect->rows.items[row];
        if (!step.instance) continue;
        step.emitter = &group->emitters.items[row];
        double dt = seconds_for(pass, group, step.instance) / effect->steps;
        if (dt >= 0) step_emitter(&step, pass, dt);
        mote_row_write(world, group, step.instance, MOTE_MAX(dt, 0));
    }
    return MOTE_OK;
}

static double slots_in_use(const MoteWorld *world) {
    double slots = 0;
    MOTE_FOR_GROUPS(world, effect, group) {
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            double used = (double)group->emitters.items[instance->row].chain.slots;
            slots += fmin(used, mote_capacity(group->definition, instance->params));
        }
    }
    return slots;
}

static void barrier_if_dispatched(const MoteGpu *gpu, uint32_t *seen) {
    if (gpu->dispatches != *seen) mote_gpu_barrier();
    *seen = gpu->dispatches;
}

static MoteStatus take_step(MoteWorld *world, const Pass *pass, uint32_t number) {
    uint32_t dispatches = world->gpu.dispatches;
    MOTE_TRY(mote_stream_bind_uniforms(&world->gpu, world->gravity, sizeof world->gravity, UNIFORM_GRAVITY));
    if (isfinite(world->options.max_particles)) world->slots = slots_in_use(world);
    MOTE_FOR_GROUPS(world, effect, group) {
        if (number >= effect->steps) continue;
        MOTE_TRY(plan_step(world, pass, effect, group, number));
        MOTE_TRY(mote_batch_move(&world->gpu, &group->batch));
    }
    barrier_if_dispatched(&world->gpu, &dispatches);
    MOTE_FOR_GROUPS(world, effect, group) {
        if (number < effect->steps)
            MOTE_TRY(mote_batch_give_birth(&world->gpu, &group->batch, mote_has_capacity(group->definition)));
    }
    barrier_if_dispatched(&world->gpu, &dispatches);
    mote_stream_tidy(&world->gpu);
    return MOTE_OK;
}

static MoteStatus run_pass(MoteWorld *world, Pass pass) {
    uint32_t steps = 0;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        MoteEffect *effect = world->effects.items[i];
        effect->steps = steps_for(world, &pass, effect);
        steps = MOTE_MAX(steps, effect->steps);
    }
    for (uint32_t number = 0; number < steps; number++) MOTE_TRY(take_step(world, &pass, number));
    return MOTE_OK;
}

MoteStatus mote_world_settle(MoteWorld *world) {
    MOTE_FOR_GROUPS(world, effect, group) MOTE_TRY(mote_batch_settle(&world->gpu, &group->batch));
    if (!world->needs_prewarm) return MOTE_OK;
    world->needs_prewarm = false;
    MoteStatus status = run_pass(world, (Pass){.kind = PASS_PREWARM, .path_from = 1, .path_to = 1});
    MOTE_FOR_GROUPS(world, effect, group) {
        for (uint32_t row = 0; row < effect->rows.count; row++) group->emitters.items[row].warmed = true;
    }
    return status;
}

/* Each move is a copy of its own, so a frame makes only a few. */
static MoteStatus gather_strays(MoteWorld *world) {
    uint32_t moves = MOVES_PER_FRAME;
    MOTE_FOR_GROUPS(world, effect, group) {
        if (!mote_pool_is_scattered(&world->gpu, &group->batch.pool)) continue;
        for (uint32_t row = 0; row < effect->rows.count; row++) {
            MOTE_TRY(mote_chain_lower(&world->gpu, &group->batch.pool, &group->emitters.items[row].chain, world->frame,
                                      &moves));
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
    MOTE_FOR_GROUPS(world, effect, group) idle &= group->batch.pool.used == 0;
    MOTE_TRY(mote_stream_end_frame(&world->gpu, idle));
    return mote_reports_send(world);
}

MoteStatus mote_world_update(MoteWorld *world, double seconds, double path_from, double path_to) {
    world->gpu.dispatches = 0;
    world->finished.count = 0;
    MOTE_TRY(mote_reports_receive(world));
    mote_timer_start(&world->update_timer);
    MOTE_TRY(mote_world_settle(world));
    MOTE_TRY(
        run_pass(world, (Pass){.kind = PASS_FRAME, .seconds = seconds, .path_from = path_from, .path_to = path_to}));
    MOTE_TRY(gather_strays(world));
    mote_timer_stop(&world->update_timer);
    MOTE_TRY(end_frame(world, seconds));
    world->frame++;
    world->rows_stale = false;
    world->update_dispatches = world->gpu.dispatches;
    if (path_to >= 1) mote_world_hold(world);
    return MOTE_OK;
}

void mote_world_hold(MoteWorld *world) { world->tick++; }

MoteStatus mote_instance_seek(MoteWorld *world, MoteInstance *instance, double time) {
    mote_instance_restart(world, instance);
    MOTE_TRY(mote_world_settle(world));
    Pass pass = {.kind = PASS_REPLAY, .path_from = 1, .path_to = 1, .only = instance};
    double whole_steps = floor(time / REPLAY_STEP + 1e-6);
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
