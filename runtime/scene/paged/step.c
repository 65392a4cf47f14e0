#include "runtime/scene/paged/step.h"

#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/scene/emission/emission.h"
#include "runtime/scene/paged/child_bounds.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/profile.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/scene/paged/ribbon_strips.h"
#include "runtime/scene/world_physics.h"
#include "runtime/scene/paged/triggers.h"
#include "runtime/gpu/particles/shared_kernels.h"

enum { PREFETCH_ROWS = 12 };

/* Children are prewarmed for as long as any parent may be. */
static double prewarm_of(const MoteGroup *group, const MoteInstance *instance) {
    const MoteEmitter *emitter = &group->emitters.items[instance->row];
    if (emitter->warmed) return -1;
    if (emitter->replay > 0) return emitter->replay;
    double seconds = mote_value(group->definition->prewarm, instance->params);
    for (const MoteGroup *other = instance->effect->groups; group->definition->kit.has_parents && other->definition;
         other++) {
        if (mote_child_outlets(other->definition))
            seconds = fmax(seconds, mote_value(other->definition->prewarm, instance->params));
    }
    return seconds > 0 ? seconds : group->definition->kit.has_parents ? -1 : 0;
}

double mote_pass_seconds(const MotePass *pass, const MoteGroup *group, const MoteInstance *instance) {
    switch (pass->kind) {
    case MOTE_PASS_FRAME:
        return instance->paused ? -1 : pass->seconds * instance->time_scale;
    case MOTE_PASS_PREWARM:
        return prewarm_of(group, instance);
    default:
        return instance == pass->only ? pass->seconds : -1;
    }
}

/* Whether its births come before its step, which then moves them. Otherwise they come after, and move themselves. */
static bool defers(const MoteWorld *world, const MoteGroup *group) {
    return group->batch.kit->defers || world->gpu.shared->surrounded;
}

static void step_emitter(MoteStep *step, const MotePass *pass, double dt) {
    MoteEmitter *emitter = step->emitter;
    step->start = emitter->clock;
    step->end = emitter->clock + dt;
    step->born = 0;
    bool is_barred = mote_is_overspent(step->account);
    if (is_barred) emitter->requests.count = 0;
    if (!step->group->batch.kit->stateless) {
        /* The GPU must see each death. It hears that a page is free along with the births. */
        double seen = defers(step->world, step->group) ? step->start : step->end;
        if (step->account) {
            mote_spend_expire(step, dt > 0 ? seen : -INFINITY);
        } else {
            mote_chain_expire(&step->group->batch.pool, &emitter->chain, dt > 0 ? seen : -INFINITY);
        }
        if (step->group->batch.kit->form == MOTE_FORM_RIBBON) mote_strand_advance(step);
        if (pass->kind == MOTE_PASS_FRAME && emitter->requests.count) mote_emit_requests(step);
        if (!is_barred) mote_emit_scheduled(step);
    } else if (mote_history_record(step->group->definition, step->instance, emitter, step->end,
                                   pass->kind == MOTE_PASS_FRAME) != MOTE_OK) {
        mote_effect_note_trouble(step->instance->effect);
    }
    emitter->clock = step->end;
    emitter->started = true;
}

static void note_step(const MoteStep *step, double dt) {
    MoteKin *kin = step->emitter->kin;
    kin->moves = dt > 0;
    if (dt < 0) return;
    MoteSpell *spell = mote_kin_spell(kin, step->world->frame);
    spell->steps += kin->moves;
    spell->seconds += dt;
    spell->born += step->born;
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

/* The share of the nodes' paths that one of an effect's steps covers. */
static MoteRowStep path_of(const MotePass *pass, const MoteEffect *effect, uint32_t number) {
    double share = (pass->path_to - pass->path_from) / effect->steps;
    return (MoteRowStep){
        .path_from = pass->path_from + share * number,
        .path_to = number + 1 == effect->steps ? pass->path_to : pass->path_from + share * (number + 1),
    };
}

static MoteStatus plan(MoteWorld *world, const MotePass *pass, MoteEffect *effect, MoteGroup *group, uint32_t number) {
    MoteRowStep path = path_of(pass, effect, number);
    MoteStep step = {.world = world, .group = group, .path_from = path.path_from, .path_to = path.path_to};
    bool is_kin = mote_is_kin(group->definition);
    bool is_charged = mote_may_be_charged(world, effect);
    mote_group_limit_growth(world, effect, group);
    MOTE_TRY(mote_batch_begin_rows(&group->batch, effect->rows.count));
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        prefetch_row(effect, group, row + PREFETCH_ROWS);
        step.instance = effect->rows.items[row];
        if (!step.instance) continue;
        step.emitter = &group->emitters.items[row];
        if (is_charged) step.account = mote_account_of(world, step.instance);
        double dt = mote_pass_seconds(pass, group, step.instance) / effect->steps;
        if (step.account && pass->kind == MOTE_PASS_PREWARM && number == 0 && dt > 0)
            mote_spend_foresee(&step, dt * effect->steps);
        if (is_kin) MOTE_TRY(mote_kin_join(group, step.emitter));
        if (dt >= 0) step_emitter(&step, pass, dt);
        if (is_kin) note_step(&step, dt);
        path.dt = MOTE_MAX(dt, 0);
        if (!group->batch.kit->stateless) mote_row_write(world, group, step.instance, path);
    }
    return MOTE_OK;
}

static double slots_in_use(const MoteWorld *world) {
    double slots = 0;
    MOTE_FOR_GROUPS(world, effect, group) {
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            slots += mote_slots_in_use(group, instance);
        }
    }
    return slots;
}

typedef struct Turn {
    MoteWorld *world;
    const MotePass *pass;
    uint32_t number;
    bool *is_bound; /* what every kernel of the step shares */
} Turn;

typedef MoteStatus Phase(Turn turn, MoteEffect *effect, MoteGroup *group);

/* Only once some batch has pages, so that a step with no particles makes no GL call. */
static MoteStatus bind_shared(Turn turn, const MoteGroup *group) {
    MoteWorld *world = turn.world;
    if (*turn.is_bound || group->batch.pool.used == 0) return MOTE_OK;
    *turn.is_bound = true;
    MOTE_TRY(mote_stream_bind_uniforms(&world->gpu, world->gravity, sizeof world->gravity, UNIFORM_GRAVITY));
    mote_arena_bind(&world->gpu);
    return mote_depth_bind(&world->gpu);
}

static MoteStatus bind_surroundings(Turn turn, const MoteEffect *effect) {
    MoteRowStep path = path_of(turn.pass, effect, turn.number);
    return turn.world->gpu.shared->surrounded ? mote_surroundings_bind(turn.world, path.path_from, path.path_to)
                                              : MOTE_OK;
}

static MoteStatus plan_and_move(Turn turn, MoteEffect *effect, MoteGroup *group) {
    MOTE_TRY(plan(turn.world, turn.pass, effect, group, turn.number));
    MOTE_TRY(bind_shared(turn, group));
    return defers(turn.world, group) ? MOTE_OK : mote_batch_move(&turn.world->gpu, &group->batch);
}

static MoteStatus give_birth(Turn turn, MoteEffect *effect, MoteGroup *group) {
    (void)effect;
    if (group->batch.kit->stateless) return MOTE_OK;
    MOTE_TRY(bind_shared(turn, group));
    uint32_t flags = (defers(turn.world, group) ? BIRTHS_WAIT : 0) | (group->kin ? BIRTHS_MIX_IN : 0);
    return mote_batch_give_birth(&turn.world->gpu, &group->batch, mote_has_capacity(group->definition), flags);
}

static MoteStatus move_deferred(Turn turn, MoteEffect *effect, MoteGroup *group) {
    if (!defers(turn.world, group) || group->batch.pool.used == 0) return MOTE_OK;
    MOTE_TRY(bind_surroundings(turn, effect));
    if (!group->batch.kit->has_triggers) return mote_batch_move(&turn.world->gpu, &group->batch);
    MOTE_TRY(mote_triggers_prepare(turn.world, effect, group));
    return mote_batch_trigger(&turn.world->gpu, &group->batch, false);
}

static MoteStatus write_records(Turn turn, MoteEffect *effect, MoteGroup *group) {
    if (group->batch.outbox.order.count == 0) return MOTE_OK;
    MOTE_TRY(bind_surroundings(turn, effect));
    return mote_batch_trigger(&turn.world->gpu, &group->batch, true);
}

static MoteStatus deliver(Turn turn, MoteEffect *effect, MoteGroup *group) {
    MoteStatus status = mote_triggers_deliver(turn.world, effect, group, turn.pass->kind == MOTE_PASS_FRAME);
    group->batch.outbox.order.count = 0;
    return status;
}

static MoteStatus record_trails(Turn turn, MoteEffect *effect, MoteGroup *group) {
    (void)effect;
    return mote_batch_record(&turn.world->gpu, &group->batch);
}

static MoteStatus run_phase(Turn turn, Phase *phase, uint32_t part) {
    bool is_timed = turn.number == 0 && turn.pass->kind == MOTE_PASS_FRAME;
    uint32_t dispatches = turn.world->gpu.dispatches;
    MOTE_FOR_GROUPS(turn.world, effect, group) {
        if (turn.number >= effect->steps) continue;
        if (is_timed) mote_profile_begin(turn.world, group, part);
        MoteStatus status = phase(turn, effect, group);
        if (is_timed) mote_profile_end(turn.world, group);
        MOTE_TRY(status);
    }
    if (turn.world->gpu.dispatches != dispatches) mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_step_take(MoteWorld *world, const MotePass *pass, uint32_t number) {
    world->gpu.shared->surrounded = mote_surroundings_any(world);
    if (isfinite(world->options.max_particles)) world->slots = slots_in_use(world);
    mote_accounts_measure(world);

    Turn turn = {world, pass, number, &(bool){false}};
    MOTE_TRY(run_phase(turn, plan_and_move, 0));
    mote_forecast_children(world, number);
    Phase *const phases[] = {give_birth, move_deferred, write_records, record_trails, deliver};
    _Static_assert(1 + MOTE_COUNT(phases) == MOTE_PROFILE_PHASES, "each phase has a timer");
    for (uint32_t i = 0; i < MOTE_COUNT(phases); i++) MOTE_TRY(run_phase(turn, phases[i], 1 + i));
    mote_stream_tidy(&world->gpu);
    return MOTE_OK;
}
