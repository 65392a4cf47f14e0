#include "runtime/scene/paged/planning.h"

#include "runtime/scene/budget/usage.h"
#include "runtime/scene/emission/emission.h"
#include "runtime/scene/emission/emit_params.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/paged/ribbon_strips.h"
#include "runtime/scene/paged/skipped_children.h"
#include "runtime/scene/prefetch.h"
#include "runtime/scene/world_physics.h"

enum { PREFETCH_ROWS = 12 };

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
MOTE_ALWAYS_INLINE void prefetch_row(const MoteEffect *effect, const MoteEmitterBatch *batch, uint32_t row) {
    const MoteInstance *instance = row < effect->rows.count ? effect->rows.items[row] : NULL;
    if (!instance) return;
    if (row + PREFETCH_ROWS < effect->rows.count)
        mote_prefetch(&batch->emitters.items[row + PREFETCH_ROWS], sizeof(MoteEmitter));
    MOTE_PREFETCH(instance);
    MOTE_PREFETCH(&instance->node.frame);
    MOTE_PREFETCH(&instance->node.jumped_tick);
    const MotePageList *page_list = &batch->emitters.items[row].page_list;
    if (page_list->pages == 0) return;
    MOTE_PREFETCH(&mote_pool_page(batch->gpu_batch.pool, page_list->first)->expiry);
    MOTE_PREFETCH(mote_pool_page(batch->gpu_batch.pool, page_list->last));
    MOTE_PREFETCH(&mote_pool_page(batch->gpu_batch.pool, page_list->last)->touched);
}

MoteStatus mote_list_pages(MoteWorld *world, MoteEmitterBatch *batch, uint32_t row, uint32_t source) {
    uint32_t address = mote_row_address(&batch->gpu_batch, row);
    MOTE_FOR_PAGES(batch, &batch->emitters.items[row], walk)
    MOTE_TRY(mote_step_jobs_add(&world->gpu, &world->step_jobs, &batch->gpu_batch, walk.page, address, source));
    return MOTE_OK;
}

/* For a step of any period but an even frame. It gives the emitter's seconds, and notes if it skips them. */
static double begin_uneven_step(const MotePeriod *period, uint32_t number, MoteStep *step) {
    const MoteInstance *instance = step->instance;
    double dt = mote_step_seconds(period, step->batch, instance, number);
    if (step->budget && period->kind == MOTE_PERIOD_PREWARM && !step->emitter->started && dt > 0)
        mote_charge_foresee(step, mote_own_prewarm(step->batch, instance));
    if (instance->effect->skipped == 0) return dt;
    MotePathShare path = mote_step_path(period, instance->effect, instance->skips ? instance->skipped : 0, number);
    step->path_from = path.from;
    step->path_to = path.to;
    step->is_skipped = number == 0 && dt > 0 && mote_is_emptied_by_skip(step->world, step->batch->definition);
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
    if (step->is_skipped) MOTE_TRY(mote_skip_living(world, batch, instance));
    MOTE_TRY(mote_emitter_need_counters(world, step->emitter));
    if (has_child_state) MOTE_TRY(mote_child_state_allocate(batch, step->emitter));
    if (lists && dt > 0) MOTE_TRY(mote_list_pages(world, batch, instance->row, 0));
    uint32_t first_id = step->emitter->next_id;
    if (dt >= 0) step_emitter(step, period, dt);
    if (step->is_skipped) mote_skip_descendants(batch, instance, step->emitter->next_id - first_id);
    if (has_child_state) note_step(step, dt);
    if (batch->gpu_batch.pipeline->stateless) return MOTE_OK;
    mote_row_write(world, batch, instance, &(MoteRowStep){MOTE_MAX(dt, 0), step->path_from, step->path_to});
    if (step->param_rows) mote_param_rows_complete(world, batch, instance->row, step->param_rows);
    return MOTE_OK;
}

MoteStatus mote_plan_batch(MoteWorld *world, const MotePeriod *period, uint32_t number, const MoteEffect *effect,
                           MoteEmitterBatch *batch) {
    const MotePipeline *pipeline = batch->gpu_batch.pipeline;
    MotePathShare path = mote_step_path(period, effect, 0, number);
    MoteStep step = {.world = world, .batch = batch, .path_from = path.from, .path_to = path.to};
    step.has_cap = mote_has_capacity(batch->definition) || isfinite(world->options.max_particles);
    bool is_charged = mote_may_be_charged(world, effect);
    batch->gpu_batch.has_budget = is_charged;
    batch->gpu_batch.world_modules = mote_world_physics_count(world);
    bool is_even = mote_is_even_frame(period, effect);
    bool lists = !mote_births_come_first(world, pipeline) && !pipeline->is_specialised;
    step.birth_flags = (mote_births_come_first(world, pipeline) ? BIRTHS_WAIT : 0) |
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
        double dt = is_even ? mote_frame_seconds(period, step.instance) / effect->steps
                            : begin_uneven_step(period, number, &step);
        MOTE_TRY(plan_row(period, &step, dt, lists));
    }
    return MOTE_OK;
}
