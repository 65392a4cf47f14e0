#include "runtime/scene/paged/step.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/scene/emission/emission.h"
#include "runtime/scene/emission/emit_params.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/paged/child_bounds.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/paged/late_births.h"
#include "runtime/scene/paged/max_particles.h"
#include "runtime/scene/paged/ribbon_strips.h"
#include "runtime/scene/paged/triggers.h"
#include "runtime/scene/prefetch.h"
#include "runtime/scene/world_physics.h"

enum { PREFETCH_ROWS = 12 };

/* A list of paths that a great burst grew past this many floats is not kept for the next step. */
enum { KEPT_PATHS = 1 << 19 };

/* In seconds: more than the rounding in a clock that has been added up from a prewarm's steps. */
static const double CLOCK_ROUNDING = 1e-6;

static void step_emitter(MoteStep *step, const MotePeriod *period, double dt) {
    MoteEmitter *emitter = step->emitter;
    step->start = emitter->clock;
    step->end = emitter->clock + dt;
    step->born = 0;
    step->holds_births = false;
    /* A child's clock is below 0 while only its parents are prewarmed. */
    bool is_early = period->kind == MOTE_PERIOD_PREWARM && step->batch->gpu_batch.pipeline->has_parents &&
                    step->end < CLOCK_ROUNDING;
    bool is_barred = mote_bars_births(step->budget);
    if (is_barred) mote_queued_emits_clear(emitter);
    if (!step->batch->gpu_batch.pipeline->stateless) {
        /* The GPU must see each death. It hears that a page is free along with the births. */
        double seen = step->birth_flags & BIRTHS_WAIT ? step->start : step->end;
        if (step->budget) {
            mote_charge_expire(step, dt > 0 ? seen : -INFINITY);
        } else {
            mote_page_list_expire(step->batch->gpu_batch.pool, &emitter->page_list, dt > 0 ? seen : -INFINITY);
        }
        if (step->batch->gpu_batch.pipeline->renderer == MOTE_RENDERER_RIBBON) mote_ribbon_strip_advance(step);
        if (period->kind == MOTE_PERIOD_FRAME && emitter->queued_emits.count) mote_emit_queued(step);
        if (!is_barred && !is_early) mote_emit_scheduled(step);
    } else if (mote_history_record(step->batch->definition, step->instance, emitter, step->end,
                                   period->kind == MOTE_PERIOD_FRAME) != MOTE_OK) {
        mote_effect_set_pending_error(step->instance->effect);
    }
    emitter->clock = step->end;
    emitter->started = !is_early;
}

static void note_step(const MoteStep *step, double dt) {
    if (dt < 0 || step->is_skipped) return;
    MoteChildState *child_state = step->emitter->child_state;
    MoteFrameInFlight *in_flight = mote_child_state_frame(child_state, step->world->frame);
    const MoteFrameInFlight *previous = &child_state->frames_in_flight[(step->world->frame - 1) % MOTE_READBACK_LAG];
    /* Those that were born while time stood still take their first step now, and so count as newborn again. */
    if (step->emitter->moves && in_flight->steps + previous->steps == 0)
        in_flight->born += child_state->living + previous->born;
    in_flight->steps += step->emitter->moves;
    in_flight->seconds += dt;
    in_flight->born += step->born;
}

/* With thousands of instances, a step is mostly waiting for memory: each has a record and two pages far apart.
 * Unless it is inlined, GCC finds that this has no effect, and drops it. */
__attribute__((always_inline)) static inline void prefetch_row(const MoteEffect *effect, const MoteEmitterBatch *batch,
                                                               uint32_t row) {
    const MoteInstance *instance = row < effect->rows.count ? effect->rows.items[row] : NULL;
    if (!instance) return;
    if (row + PREFETCH_ROWS < effect->rows.count)
        mote_prefetch(&batch->emitters.items[row + PREFETCH_ROWS], sizeof(MoteEmitter));
    __builtin_prefetch(instance);
    __builtin_prefetch(&instance->node.frame);
    __builtin_prefetch(&instance->node.jumped_tick);
    const MotePageList *page_list = &batch->emitters.items[row].page_list;
    if (page_list->pages == 0) return;
    __builtin_prefetch(&mote_pool_page(batch->gpu_batch.pool, page_list->first)->expiry);
    __builtin_prefetch(mote_pool_page(batch->gpu_batch.pool, page_list->last));
    __builtin_prefetch(&mote_pool_page(batch->gpu_batch.pool, page_list->last)->touched);
}

typedef struct StepContext {
    MoteWorld *world;
    const MotePeriod *period;
    uint32_t number;
    bool has_work;     /* some page is in use, or was until this step */
    bool has_capacity; /* some emitter has */
    bool has_triggers;
    uint32_t first_stepping; /* the earlier batches in the world's `stepping` have been moved */
} StepContext;

/* Adds one emitter's pages to those that are moved next. `source` is that of its events. */
static MoteStatus list_pages(MoteWorld *world, MoteEmitterBatch *batch, uint32_t row, uint32_t source) {
    uint32_t address = mote_row_address(&batch->gpu_batch, row);
    MOTE_FOR_PAGES(batch, &batch->emitters.items[row], walk)
    MOTE_TRY(mote_step_jobs_add(&world->gpu, &world->step_jobs, &batch->gpu_batch, walk.page, address, source));
    return MOTE_OK;
}

/* Whether its births come before its step, which then moves them. Otherwise they come after, and are moved apart. */
static bool births_first(const MoteWorld *world, const MotePipeline *pipeline) {
    return pipeline->births_first || world->shared.has_world_physics;
}

/* For a step of any period but an even frame. It gives the emitter's seconds, and empties one that skips them. */
static double begin_uneven_step(const StepContext *context, MoteStep *step) {
    const MotePeriod *period = context->period;
    const MoteInstance *instance = step->instance;
    double dt = mote_step_seconds(period, step->batch, instance, context->number);
    if (step->budget && period->kind == MOTE_PERIOD_PREWARM && !step->emitter->started && dt > 0)
        mote_charge_foresee(step, mote_own_prewarm(step->batch, instance));
    if (instance->effect->skipped == 0) return dt;
    MotePathShare path =
        mote_step_path(period, instance->effect, instance->skips ? instance->skipped : 0, context->number);
    step->path_from = path.from;
    step->path_to = path.to;
    step->is_skipped = context->number == 0 && dt > 0 && mote_is_emptied_by_skip(step->world, step->batch->definition);
    if (step->is_skipped) mote_emitter_empty(step->world, step->batch, instance->row);
    return dt;
}

/* Works out one emitter's births, and writes its row. With `lists`, it first lists the pages to move. */
static MoteStatus plan_row(const MotePeriod *period, MoteStep *step, double dt, bool lists) {
    MoteWorld *world = step->world;
    MoteEmitterBatch *batch = step->batch;
    MoteInstance *instance = step->instance;
    bool has_child_state = mote_has_child_state(batch->definition);
    step->param_rows = 0;
    step->emitter->moves = dt > 0 && !step->is_skipped;
    MOTE_TRY(mote_emitter_need_counters(world, step->emitter));
    if (has_child_state) MOTE_TRY(mote_child_state_allocate(batch, step->emitter));
    if (lists && dt > 0) MOTE_TRY(list_pages(world, batch, instance->row, 0));
    if (dt >= 0) step_emitter(step, period, dt);
    if (has_child_state) note_step(step, dt);
    if (batch->gpu_batch.pipeline->stateless) return MOTE_OK;
    mote_row_write(world, batch, instance, &(MoteRowStep){MOTE_MAX(dt, 0), step->path_from, step->path_to});
    if (step->param_rows) mote_param_rows_complete(world, batch, instance->row, step->param_rows);
    return MOTE_OK;
}

static MoteStatus plan_batch(StepContext *context, MoteEffect *effect, MoteEmitterBatch *batch) {
    MoteWorld *world = context->world;
    const MotePipeline *pipeline = batch->gpu_batch.pipeline;
    MotePathShare path = mote_step_path(context->period, effect, 0, context->number);
    MoteStep step = {.world = world, .batch = batch, .path_from = path.from, .path_to = path.to};
    step.has_cap = mote_has_capacity(batch->definition) || isfinite(world->options.max_particles);
    bool is_charged = mote_may_be_charged(world, effect);
    batch->gpu_batch.has_budget = is_charged;
    batch->gpu_batch.world_modules = mote_world_physics_count(world);
    bool is_even = mote_is_even_frame(context->period, effect);
    bool lists = !births_first(world, pipeline) && !pipeline->is_specialised;
    step.birth_flags = (births_first(world, pipeline) ? BIRTHS_WAIT : 0) |
                       (mote_has_child_state(batch->definition) || batch->child_states ? BIRTHS_MIX_IN : 0);
    if (is_charged || batch->gpu_batch.pool->most_growth) mote_emitter_batch_limit_growth(world, effect, batch);
    if (!pipeline->stateless)
        MOTE_TRY(mote_gpu_batch_begin_rows(&batch->gpu_batch, &world->shared.rows, effect->rows.count));
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        prefetch_row(effect, batch, row + PREFETCH_ROWS);
        step.instance = effect->rows.items[row];
        if (!step.instance) continue;
        step.emitter = &batch->emitters.items[row];
        if (is_charged) step.budget = mote_budget_of(world, step.instance);
        double dt = is_even ? mote_frame_seconds(context->period, step.instance) / effect->steps
                            : begin_uneven_step(context, &step);
        MOTE_TRY(plan_row(context->period, &step, dt, lists));
    }
    return MOTE_OK;
}

/* The later phases go through only the batches that this one notes. */
static MoteStatus plan(StepContext *context) {
    MoteWorld *world = context->world;
    context->has_work = mote_pools_have_pages(&world->gpu);
    MOTE_FOR_BATCHES(world, effect, batch) {
        if (batch == effect->batches) mote_prefetch_effects(world, effect_index, MOTE_PASS_STEPPING);
        if (context->number >= effect->steps) continue;
        const MotePipeline *pipeline = batch->gpu_batch.pipeline;
        MOTE_TRY(plan_batch(context, effect, batch));
        context->has_capacity |= mote_has_capacity(batch->definition);
        context->has_triggers |= pipeline->has_triggers;
        if (!pipeline->stateless &&
            (pipeline->is_specialised || pipeline->trail_points || births_first(world, pipeline)))
            MOTE_TRY(MOTE_PUSH(world->stepping, ((MoteSteppingBatch){.effect = effect, .batch = batch})));
    }
    return MOTE_OK;
}

static MoteStatus bind_shared(StepContext *context) {
    MoteWorld *world = context->world;
    context->has_work = true;
    /* A draw may still be reading the particles that are about to be written. */
    mote_gpu_barrier();
    MOTE_TRY(mote_stream_bind_uniforms(&world->gpu, world->gravity, sizeof world->gravity, UNIFORM_GRAVITY));
    MOTE_TRY(mote_depth_bind(&world->gpu));
    return mote_shared_bind(&world->gpu);
}

static MoteStatus move_before_births(StepContext *context) {
    MoteWorld *world = context->world;
    if (!context->has_work) return MOTE_OK;
    MOTE_TRY(bind_shared(context));
    bool covers = false;
    for (uint32_t i = 0; i < world->stepping.count; i++) {
        MoteGpuBatch *gpu_batch = &world->stepping.items[i].batch->gpu_batch;
        if (!gpu_batch->pipeline->is_specialised || births_first(world, gpu_batch->pipeline)) continue;
        MOTE_TRY(mote_gpu_batch_cover(&world->gpu, gpu_batch, MOTE_KERNEL_STEP));
        covers = true;
    }
    if (covers) mote_gpu_barrier();
    return mote_step_jobs_run(&world->gpu, &world->step_jobs, NULL);
}

/* It waits until all of the step's births have been placed. */
static MoteStatus bound_children(StepContext *context) {
    if (context->has_triggers && context->world->late_births.runs.count == 0)
        mote_bound_children(context->world, context->number);
    return MOTE_OK;
}

static MoteStatus give_birth(StepContext *context) {
    MoteWorld *world = context->world;
    MoteGpu *gpu = &world->gpu;
    MoteShared *shared = &world->shared;
    MOTE_TRY(mote_pools_flush(gpu));
    if (!context->has_work && mote_pools_have_pages(gpu)) MOTE_TRY(bind_shared(context));
    if (shared->births.groups.count == 0) return MOTE_OK;
    if (context->has_capacity) mote_counts_copy(&shared->counts);
    MOTE_TRY(mote_stream_bind(gpu, shared->paths.items, shared->paths.count * sizeof(float), BINDING_LISTS));
    mote_buffer_bind(&gpu->dropped, BINDING_TOTALS);
    MoteDispatch dispatch = {.job_bytes = sizeof(MoteBirthJob), .binding = BINDING_JOBS};
    MOTE_TRY(mote_jobs_run(gpu, &shared->births, dispatch));
    mote_gpu_barrier();
    if (!shared->has_newborn_to_move) return MOTE_OK;
    MOTE_TRY(mote_jobs_move_newborn(gpu, &shared->births,
                                    shared->needs_full_step ? MOTE_KERNEL_STEP : MOTE_KERNEL_PLAIN_STEP));
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus list_late_row(MoteWorld *world, MoteLateRow *late, uint32_t source) {
    MoteGpuBatch *gpu_batch = &late->batch->gpu_batch;
    uint32_t address = mote_row_address(gpu_batch, late->row);
    late->first_position = world->step_jobs.positions;
    for (uint32_t n = 0, page = late->page; n < late->pages; n++, page = *mote_pool_next(gpu_batch->pool, page)) {
        uint32_t detail = (n == 0 ? late->first_slot << SOURCE_BITS : 0) | source;
        MOTE_TRY(mote_step_jobs_add(&world->gpu, &world->step_jobs, gpu_batch, page, address, detail));
    }
    late->end_position = world->step_jobs.positions;
    return MOTE_OK;
}

static MoteStatus list_batch(const StepContext *context, MoteSteppingBatch *stepping) {
    MoteWorld *world = context->world;
    MoteEmitterBatch *batch = stepping->batch;
    uint32_t first_source = 0;
    if (batch->gpu_batch.pipeline->has_triggers)
        MOTE_TRY(mote_triggers_add(world, stepping, context->period->kind == MOTE_PERIOD_FRAME, &first_source));
    for (uint32_t i = 0; i < stepping->late_rows; i++) {
        MoteLateRow *late = &world->late_births.rows.items[stepping->first_late_row + i];
        if (batch->emitters.items[late->row].moves) MOTE_TRY(list_late_row(world, late, first_source + late->row));
    }
    for (uint32_t row = 0; row < stepping->effect->rows.count && stepping->late_rows == 0; row++) {
        const MoteEmitter *emitter = &batch->emitters.items[row];
        uint32_t first = world->step_jobs.positions;
        if (emitter->moves) MOTE_TRY(list_pages(world, batch, row, first_source + row));
        if (!emitter->child_state) continue;
        emitter->child_state->first_position = first;
        emitter->child_state->end_position = world->step_jobs.positions;
    }
    return MOTE_OK;
}

static MoteStatus move_listed(MoteWorld *world) {
    const MoteTriggerBuffer *trigger_buffer = NULL;
    MOTE_TRY(mote_triggers_open(world, &trigger_buffer));
    return mote_step_jobs_run(&world->gpu, &world->step_jobs, trigger_buffer);
}

/* Batches move together while they see the world's own forces and colliders over the same stretch of their paths, and
 * while their trigger records fit one buffer. */
static MoteStatus move_after_births(StepContext *context) {
    MoteWorld *world = context->world;
    const MoteEffect *bound = NULL;
    for (uint32_t i = context->first_stepping; i < world->stepping.count && context->has_work; i++) {
        MoteSteppingBatch *stepping = &world->stepping.items[i];
        MoteGpuBatch *gpu_batch = &stepping->batch->gpu_batch;
        if (!births_first(world, gpu_batch->pipeline)) continue;
        const MoteEffect *effect = stepping->effect;
        bool rebinds = !bound || (world->shared.has_world_physics &&
                                  (bound->steps != effect->steps || bound->skipped != effect->skipped));
        if (!mote_triggers_fit(world, stepping) || rebinds) MOTE_TRY(move_listed(world));
        if (rebinds) {
            bound = effect;
            MotePathShare path = mote_step_path(context->period, effect, effect->skipped, context->number);
            MOTE_TRY(mote_world_physics_bind(world, path.from, path.to));
        }
        if (stepping->late_rows == 0 && mote_step_covers_slabs(&world->gpu, gpu_batch->pipeline)) {
            MOTE_TRY(mote_gpu_batch_cover(&world->gpu, gpu_batch, mote_step_kernel(&world->gpu, gpu_batch->pipeline)));
            mote_gpu_barrier();
        } else {
            MOTE_TRY(list_batch(context, stepping));
        }
    }
    return move_listed(world);
}

static void forget_births(MoteShared *shared) {
    mote_jobs_empty(&shared->births);
    if (shared->paths.count > KEPT_PATHS) MOTE_FREE(shared->paths);
    shared->paths.count = 0;
    shared->has_newborn_to_move = shared->needs_full_step = false;
}

/* Each batch whose late births wait to be moved is listed again, for those alone. */
static MoteStatus note_late_batches(MoteWorld *world, uint32_t first) {
    const MoteLateRow *rows = world->late_births.rows.items;
    for (uint32_t end = first + 1; first < world->late_births.rows.count; first = end++) {
        while (end < world->late_births.rows.count && rows[end].batch == rows[first].batch) end++;
        MoteSteppingBatch stepping = {rows[first].effect, rows[first].batch, .first_late_row = first,
                                      .late_rows = end - first};
        if (births_first(world, stepping.batch->gpu_batch.pipeline)) MOTE_TRY(MOTE_PUSH(world->stepping, stepping));
    }
    return MOTE_OK;
}

static MoteStatus give_late_births(StepContext *context) {
    MoteWorld *world = context->world;
    while (world->late_births.runs.count) {
        uint32_t first_row = world->late_births.rows.count;
        forget_births(&world->shared);
        MOTE_TRY(mote_late_births_place(world));
        MOTE_TRY(bound_children(context));
        MOTE_TRY(give_birth(context));
        context->first_stepping = world->stepping.count;
        MOTE_TRY(note_late_batches(world, first_row));
        MOTE_TRY(move_after_births(context));
    }
    return MOTE_OK;
}

static MoteStatus list_trails(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        MotePageJob job = {.row = mote_row_address(&batch->gpu_batch, row)};
        if (!batch->emitters.items[row].moves) continue;
        MOTE_FOR_PAGES(batch, &batch->emitters.items[row], walk) {
            job.page = walk.page;
            MOTE_TRY(mote_jobs_add_page(&world->page_jobs, &batch->gpu_batch, MOTE_KERNEL_RECORD_TRAILS, job));
        }
    }
    return MOTE_OK;
}

static MoteStatus record_trails(StepContext *context) {
    MoteWorld *world = context->world;
    uint32_t dispatches = world->gpu.dispatches;
    mote_jobs_empty(&world->page_jobs);
    for (uint32_t i = 0; i < world->stepping.count && context->has_work; i++) {
        const MoteSteppingBatch *stepping = &world->stepping.items[i];
        MoteGpuBatch *gpu_batch = &stepping->batch->gpu_batch;
        if (gpu_batch->pipeline->trail_points == 0 || stepping->late_rows) continue;
        MOTE_TRY(gpu_batch->pipeline->is_specialised
                     ? mote_gpu_batch_cover(&world->gpu, gpu_batch, MOTE_KERNEL_RECORD_TRAILS)
                     : list_trails(world, stepping->effect, stepping->batch));
    }
    MOTE_TRY(mote_jobs_run(&world->gpu, &world->page_jobs, (MoteDispatch){.binding = BINDING_JOBS}));
    if (world->gpu.dispatches != dispatches) mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus deliver(StepContext *context) { return mote_triggers_deliver(context->world); }

static MoteStatus (*const PHASES[])(StepContext *context) = {
    plan, move_before_births, bound_children, give_birth, move_after_births, give_late_births, record_trails, deliver};

/* A step that fails leaves nothing for the next. */
static void forget_jobs(MoteWorld *world) {
    mote_step_jobs_empty(&world->step_jobs);
    forget_births(&world->shared);
    mote_late_births_forget(world);
    world->stepping.count = 0;
    mote_triggers_forget(world);
}

MoteStatus mote_step_take(MoteWorld *world, const MotePeriod *period, uint32_t number) {
    world->shared.has_world_physics = mote_world_physics_any(world);
    mote_max_particles_measure(world);
    mote_budgets_measure(world);
    mote_rows_empty(&world->shared.rows);

    StepContext context = {.world = world, .period = period, .number = number};
    MoteStatus status = MOTE_OK;
    for (size_t i = 0; i < MOTE_COUNT(PHASES) && status == MOTE_OK; i++) status = PHASES[i](&context);
    forget_jobs(world);
    mote_stream_tidy(&world->gpu);
    return status;
}
