#include "runtime/scene/paged/step.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/scene/paged/child_bounds.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/emission/following.h"
#include "runtime/scene/paged/late_births.h"
#include "runtime/scene/paged/max_particles.h"
#include "runtime/scene/paged/planning.h"
#include "runtime/scene/paged/triggers.h"
#include "runtime/scene/prefetch.h"
#include "runtime/scene/world_physics.h"

/* A list of paths that a great burst grew past this many floats is not kept for the next step. */
enum { KEPT_PATHS = 1 << 19 };

typedef struct StepContext {
    MoteWorld *world;
    const MotePeriod *period;
    uint32_t number;
    bool has_work;     /* some page is in use, or was until this step */
    bool has_capacity; /* some emitter has */
    bool has_triggers;
    uint32_t first_stepping; /* the earlier batches in the world's `stepping` have been moved */
} StepContext;

/* The later phases go through only the batches that this one notes. */
static MoteStatus plan(StepContext *context) {
    MoteWorld *world = context->world;
    context->has_work = mote_pools_have_pages(&world->gpu);
    MOTE_FOR_BATCHES(world, effect, batch) {
        if (batch == effect->batches) mote_prefetch_effects(world, effect_index, MOTE_PASS_STEPPING);
        if (context->number >= effect->steps) continue;
        const MotePipeline *pipeline = batch->gpu_batch.pipeline;
        MOTE_TRY(mote_plan_batch(world, context->period, context->number, effect, batch));
        context->has_capacity |= mote_has_capacity(batch->definition);
        context->has_triggers |= pipeline->has_triggers;
        if (!pipeline->stateless &&
            (pipeline->is_specialised || pipeline->trail_points || mote_births_come_first(world, pipeline)))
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
        if (!gpu_batch->pipeline->is_specialised || mote_births_come_first(world, gpu_batch->pipeline)) continue;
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
    if (context->has_capacity) MOTE_TRY(mote_counts_keep(gpu, &shared->counts));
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
        if (emitter->moves) MOTE_TRY(mote_list_pages(world, batch, row, first_source + row));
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
        if (!mote_births_come_first(world, gpu_batch->pipeline)) continue;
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
        if (mote_births_come_first(world, stepping.batch->gpu_batch.pipeline))
            MOTE_TRY(MOTE_PUSH(world->stepping, stepping));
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

static MoteStatus follow(StepContext *context) {
    return context->has_triggers && context->has_work ? mote_follow_parents(context->world) : MOTE_OK;
}

static MoteStatus (*const PHASES[])(StepContext *context) = {
    plan,   move_before_births, bound_children, give_birth, move_after_births, give_late_births, deliver,
    follow, record_trails};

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
