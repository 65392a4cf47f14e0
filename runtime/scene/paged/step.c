#include "runtime/scene/paged/step.h"

#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/gpu/particles/shared_kernels.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/scene/emission/emission.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/paged/child_bounds.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/paged/ribbon_strips.h"
#include "runtime/scene/paged/triggers.h"
#include "runtime/scene/profile.h"
#include "runtime/scene/world_physics.h"

enum { PREFETCH_ROWS = 12 };

/* Children are prewarmed for as long as any parent may be. */
static double prewarm_of(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    if (emitter->warmed) return -1;
    if (emitter->replay > 0) return emitter->replay;
    double seconds = mote_value(batch->definition->prewarm, instance->params);
    for (const MoteEmitterBatch *other = instance->effect->batches;
         batch->definition->pipeline.has_parents && other->definition; other++) {
        if (mote_child_channels(other->definition))
            seconds = fmax(seconds, mote_value(other->definition->prewarm, instance->params));
    }
    return seconds > 0 ? seconds : batch->definition->pipeline.has_parents ? -1 : 0;
}

double mote_period_seconds(const MotePeriod *period, const MoteEmitterBatch *batch, const MoteInstance *instance) {
    switch (period->kind) {
    case MOTE_PERIOD_FRAME:
        return instance->paused ? -1 : period->seconds * instance->time_scale;
    case MOTE_PERIOD_PREWARM:
        return prewarm_of(batch, instance);
    default:
        return instance == period->only ? period->seconds : -1;
    }
}

/* Whether its births come before its step, which then moves them. Otherwise they come after, and move themselves. */
static bool births_first(const MoteWorld *world, const MoteEmitterBatch *batch) {
    return batch->gpu_batch.pipeline->births_first || world->gpu.shared->has_world_physics;
}

static void step_emitter(MoteStep *step, const MotePeriod *period, double dt) {
    MoteEmitter *emitter = step->emitter;
    step->start = emitter->clock;
    step->end = emitter->clock + dt;
    step->born = 0;
    bool is_barred = mote_is_over_budget(step->budget);
    if (is_barred) emitter->queued_emits.count = 0;
    if (!step->batch->gpu_batch.pipeline->stateless) {
        /* The GPU must see each death. It hears that a page is free along with the births. */
        double seen = births_first(step->world, step->batch) ? step->start : step->end;
        if (step->budget) {
            mote_charge_expire(step, dt > 0 ? seen : -INFINITY);
        } else {
            mote_page_list_expire(&step->batch->gpu_batch.pool, &emitter->page_list, dt > 0 ? seen : -INFINITY);
        }
        if (step->batch->gpu_batch.pipeline->renderer == MOTE_RENDERER_RIBBON) mote_ribbon_strip_advance(step);
        if (period->kind == MOTE_PERIOD_FRAME && emitter->queued_emits.count) mote_emit_queued(step);
        if (!is_barred) mote_emit_scheduled(step);
    } else if (mote_history_record(step->batch->definition, step->instance, emitter, step->end,
                                   period->kind == MOTE_PERIOD_FRAME) != MOTE_OK) {
        mote_effect_set_pending_error(step->instance->effect);
    }
    emitter->clock = step->end;
    emitter->started = true;
}

static void note_step(const MoteStep *step, double dt) {
    MoteChildState *child_state = step->emitter->child_state;
    child_state->moves = dt > 0;
    if (dt < 0) return;
    MoteFrameInFlight *in_flight = mote_child_state_frame(child_state, step->world->frame);
    in_flight->steps += child_state->moves;
    in_flight->seconds += dt;
    in_flight->born += step->born;
}

/* With thousands of instances, a step is mostly waiting for memory: each has a record and two pages far apart.
 * Unless it is inlined, GCC finds that this has no effect, and drops it. */
__attribute__((always_inline)) static inline void prefetch_row(const MoteEffect *effect, const MoteEmitterBatch *batch,
                                                               uint32_t row) {
    const MoteInstance *instance = row < effect->rows.count ? effect->rows.items[row] : NULL;
    if (!instance) return;
    __builtin_prefetch(instance);
    __builtin_prefetch(&instance->node.frame);
    __builtin_prefetch(&instance->node.jumped_tick);
    const MotePageList *page_list = &batch->emitters.items[row].page_list;
    if (page_list->pages == 0) return;
    __builtin_prefetch(&mote_pool_page(&batch->gpu_batch.pool, page_list->first)->expiry);
    __builtin_prefetch(mote_pool_page(&batch->gpu_batch.pool, page_list->last));
    __builtin_prefetch(&mote_pool_page(&batch->gpu_batch.pool, page_list->last)->touched);
}

/* The share of the nodes' paths that one of an effect's steps covers. */
static MoteRowStep path_of(const MotePeriod *period, const MoteEffect *effect, uint32_t number) {
    double share = (period->path_to - period->path_from) / effect->steps;
    return (MoteRowStep){
        .path_from = period->path_from + share * number,
        .path_to = number + 1 == effect->steps ? period->path_to : period->path_from + share * (number + 1),
    };
}

static MoteStatus plan(MoteWorld *world, const MotePeriod *period, MoteEffect *effect, MoteEmitterBatch *batch,
                       uint32_t number) {
    MoteRowStep path = path_of(period, effect, number);
    MoteStep step = {.world = world, .batch = batch, .path_from = path.path_from, .path_to = path.path_to};
    bool has_child_state = mote_has_child_state(batch->definition);
    bool is_charged = mote_may_be_charged(world, effect);
    mote_emitter_batch_limit_growth(world, effect, batch);
    MOTE_TRY(mote_gpu_batch_begin_rows(&batch->gpu_batch, effect->rows.count));
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        prefetch_row(effect, batch, row + PREFETCH_ROWS);
        step.instance = effect->rows.items[row];
        if (!step.instance) continue;
        step.emitter = &batch->emitters.items[row];
        if (is_charged) step.budget = mote_budget_of(world, step.instance);
        double dt = mote_period_seconds(period, batch, step.instance) / effect->steps;
        if (step.budget && period->kind == MOTE_PERIOD_PREWARM && number == 0 && dt > 0)
            mote_charge_foresee(&step, dt * effect->steps);
        if (has_child_state) MOTE_TRY(mote_child_state_allocate(batch, step.emitter));
        if (dt >= 0) step_emitter(&step, period, dt);
        if (has_child_state) note_step(&step, dt);
        path.dt = MOTE_MAX(dt, 0);
        if (!batch->gpu_batch.pipeline->stateless) mote_row_write(world, batch, step.instance, path);
    }
    return MOTE_OK;
}

static double slots_in_use(const MoteWorld *world) {
    double slots = 0;
    MOTE_FOR_BATCHES(world, effect, batch) {
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            slots += mote_slots_in_use(batch, instance);
        }
    }
    return slots;
}

typedef struct StepContext {
    MoteWorld *world;
    const MotePeriod *period;
    uint32_t number;
    bool *is_bound; /* what every kernel of the step shares */
} StepContext;

typedef MoteStatus Phase(StepContext context, MoteEffect *effect, MoteEmitterBatch *batch);

/* Only once some batch has pages, so that a step with no particles makes no GL call. */
static MoteStatus bind_shared(StepContext context, const MoteEmitterBatch *batch) {
    MoteWorld *world = context.world;
    if (*context.is_bound || batch->gpu_batch.pool.used == 0) return MOTE_OK;
    *context.is_bound = true;
    MOTE_TRY(mote_stream_bind_uniforms(&world->gpu, world->gravity, sizeof world->gravity, UNIFORM_GRAVITY));
    mote_asset_buffer_bind(&world->gpu);
    return mote_depth_bind(&world->gpu);
}

static MoteStatus bind_world_physics(StepContext context, const MoteEffect *effect) {
    MoteRowStep path = path_of(context.period, effect, context.number);
    return context.world->gpu.shared->has_world_physics
               ? mote_world_physics_bind(context.world, path.path_from, path.path_to)
               : MOTE_OK;
}

static MoteStatus plan_and_move(StepContext context, MoteEffect *effect, MoteEmitterBatch *batch) {
    MOTE_TRY(plan(context.world, context.period, effect, batch, context.number));
    MOTE_TRY(bind_shared(context, batch));
    return births_first(context.world, batch) ? MOTE_OK : mote_gpu_batch_move(&context.world->gpu, &batch->gpu_batch);
}

static MoteStatus give_birth(StepContext context, MoteEffect *effect, MoteEmitterBatch *batch) {
    (void)effect;
    if (batch->gpu_batch.pipeline->stateless) return MOTE_OK;
    MOTE_TRY(bind_shared(context, batch));
    uint32_t flags = (births_first(context.world, batch) ? BIRTHS_WAIT : 0) | (batch->child_states ? BIRTHS_MIX_IN : 0);
    return mote_gpu_batch_give_birth(&context.world->gpu, &batch->gpu_batch, mote_has_capacity(batch->definition),
                                     flags);
}

static MoteStatus move_after_births(StepContext context, MoteEffect *effect, MoteEmitterBatch *batch) {
    if (!births_first(context.world, batch) || batch->gpu_batch.pool.used == 0) return MOTE_OK;
    MOTE_TRY(bind_world_physics(context, effect));
    if (!batch->gpu_batch.pipeline->has_triggers) return mote_gpu_batch_move(&context.world->gpu, &batch->gpu_batch);
    MOTE_TRY(mote_triggers_prepare(context.world, effect, batch));
    return mote_gpu_batch_trigger(&context.world->gpu, &batch->gpu_batch, false);
}

static MoteStatus write_records(StepContext context, MoteEffect *effect, MoteEmitterBatch *batch) {
    if (batch->gpu_batch.trigger_buffer.order.count == 0) return MOTE_OK;
    MOTE_TRY(bind_world_physics(context, effect));
    return mote_gpu_batch_trigger(&context.world->gpu, &batch->gpu_batch, true);
}

static MoteStatus deliver(StepContext context, MoteEffect *effect, MoteEmitterBatch *batch) {
    MoteStatus status = mote_triggers_deliver(context.world, effect, batch, context.period->kind == MOTE_PERIOD_FRAME);
    batch->gpu_batch.trigger_buffer.order.count = 0;
    return status;
}

static MoteStatus record_trails(StepContext context, MoteEffect *effect, MoteEmitterBatch *batch) {
    (void)effect;
    return mote_gpu_batch_record_trails(&context.world->gpu, &batch->gpu_batch);
}

static MoteStatus run_phase(StepContext context, Phase *phase, uint32_t part) {
    bool is_timed = context.number == 0 && context.period->kind == MOTE_PERIOD_FRAME;
    uint32_t dispatches = context.world->gpu.dispatches;
    MOTE_FOR_BATCHES(context.world, effect, batch) {
        if (context.number >= effect->steps) continue;
        if (is_timed) mote_profile_begin(context.world, batch, part);
        MoteStatus status = phase(context, effect, batch);
        if (is_timed) mote_profile_end(context.world, batch);
        MOTE_TRY(status);
    }
    if (context.world->gpu.dispatches != dispatches) mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_step_take(MoteWorld *world, const MotePeriod *period, uint32_t number) {
    world->gpu.shared->has_world_physics = mote_world_physics_any(world);
    if (isfinite(world->options.max_particles)) world->slots = slots_in_use(world);
    mote_budgets_measure(world);

    StepContext context = {world, period, number, &(bool){false}};
    MOTE_TRY(run_phase(context, plan_and_move, 0));
    mote_bound_children(world, number);
    Phase *const phases[] = {give_birth, move_after_births, write_records, record_trails, deliver};
    _Static_assert(1 + MOTE_COUNT(phases) == MOTE_PROFILE_PHASES, "each phase has a timer");
    for (uint32_t i = 0; i < MOTE_COUNT(phases); i++) MOTE_TRY(run_phase(context, phases[i], 1 + i));
    mote_stream_tidy(&world->gpu);
    return MOTE_OK;
}
