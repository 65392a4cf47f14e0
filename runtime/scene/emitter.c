#include "runtime/scene/emitter.h"

#include "runtime/base/random.h"
#include "runtime/gpu/particles/stateless_runs.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/emission/rate_curve.h"
#include "runtime/scene/instance.h"
#include "runtime/scene/paged/child_state.h"

void mote_emitter_empty(MoteWorld *world, MoteEmitterBatch *batch, uint32_t row) {
    MoteEmitter *emitter = &batch->emitters.items[row];
    if (mote_emitter_pages(emitter)) mote_counts_clear(&world->shared.counts, emitter->counters, 1U << COUNTER_LIVING);
    mote_child_state_free(world, batch, row);
    mote_page_list_clear(batch->gpu_batch.pool, &emitter->page_list);
    emitter->first_frame = world->frame;
}

static void turn_back(MoteEmitter *emitter, const MoteInstance *instance) {
    emitter->clock = emitter->rate_accumulator = emitter->meter_accumulator = emitter->emit_accumulator =
        emitter->replay = 0;
    emitter->clock_offset = -instance->time;
    emitter->burst_accumulator =
        0.499; /* so the first is rounded up, and a low quality keeps a flash of one particle */
    emitter->started = emitter->has_emitted = false;
    emitter->next_id = 0;
    emitter->ribbon_strip = (MoteRibbonStrip){0};
    mote_history_free(emitter);
}

void mote_emitter_rewind(MoteWorld *world, MoteInstance *instance, uint32_t index) {
    MoteEmitterBatch *batch = &instance->effect->batches[index];
    MoteEmitter *emitter = mote_emitter_of(instance, index);
    mote_emitter_empty(world, batch, instance->row);
    turn_back(emitter, instance);
    const MoteEmitterDefinition *definition = batch->definition;
    emitter->warmed =
        definition->prewarm.base == 0 && definition->prewarm.scale == 0 && !definition->pipeline.has_parents;
    emitter->seed = mote_key(instance->seed, definition->name_hash);
    mote_queued_emits_clear(emitter);
    world->needs_prewarm |= !emitter->warmed;
}

void mote_emitter_convert(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance) {
    MoteEmitter *emitter = &batch->emitters.items[instance->row];
    mote_emitter_empty(world, batch, instance->row);
    mote_counts_clear(&world->shared.counts, emitter->counters, 1U << COUNTER_LIVING);
    if (!emitter->started) return;
    double clock = emitter->clock;
    turn_back(emitter, instance);
    emitter->replay = clock;
    emitter->warmed = false;
    world->needs_prewarm = true;
}

bool mote_emitter_can_restart_bursts(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    const MoteEmitterDefinition *definition = batch->definition;
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    if (instance->stopped && !emitter->resumed) return false;
    double from_bursts =
        ceil(mote_burst_births(mote_schedule_of(definition, instance, emitter), emitter->clock + MOTE_TIME_SLACK));
    bool is_emitting = mote_is_emitting(definition, instance, emitter);
    if (!definition->pipeline.has_parents) return emitter->next_id <= (is_emitting ? from_bursts : 0);
    /* Its ids count its parents' children too, so they cannot tell. */
    bool has_rate =
        mote_rate_of(definition, instance, emitter) > 0 || mote_value(definition->rate_per_meter, instance->params) > 0;
    return !emitter->has_emitted && !has_rate && (is_emitting || from_bursts == 0);
}

void mote_emitter_restart_bursts(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance) {
    MoteEmitter *emitter = &batch->emitters.items[instance->row];
    if (!emitter->started && !mote_emitter_pages(emitter)) return;
    mote_emitter_empty(world, batch, instance->row);
    turn_back(emitter, instance);
    emitter->warmed = false;
    world->needs_prewarm = true;
}

static void drop_node(MoteWorld *world, MoteEmitter *emitter) {
    if (emitter->node) mote_node_finish(emitter->node, world->tick);
    free(emitter->node);
    emitter->node = NULL;
}

void mote_emitter_finish(MoteWorld *world, MoteEmitter *emitter) {
    drop_node(world, emitter);
    mote_history_free(emitter);
    mote_queued_emits_clear(emitter);
    MOTE_FREE(emitter->queued_emits);
    MOTE_FREE(emitter->param_changes);
    mote_counts_give_back(&world->gpu, &world->shared.counts, emitter->counters);
    *emitter = (MoteEmitter){0};
}

MoteStatus mote_emitter_attach(MoteWorld *world, MoteInstance *instance, uint32_t index, MoteNode *parent) {
    MoteEmitter *emitter = mote_emitter_of(instance, index);
    mote_instance_doubt_bounds(instance);
    if (!parent) {
        drop_node(world, emitter);
        return MOTE_OK;
    }
    if (emitter->node) return mote_node_set_parent(emitter->node, world->tick, parent);
    instance->has_emitter_nodes = true;
    emitter->node = malloc(sizeof *emitter->node);
    if (!emitter->node) return MOTE_FAIL_MEMORY();
    MoteStatus status = mote_node_init(emitter->node, world->tick, (MotePlacement){.parent = parent});
    if (status != MOTE_OK) drop_node(world, emitter);
    return status;
}

MoteStatus mote_check_particles(const MoteWorld *world, double particles, uint32_t columns, bool stateless) {
    if (stateless) {
        if (particles <= MOTE_MAX_STATELESS) return MOTE_OK;
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "%.4g particles are over the limit of %d for a stateless emitter",
                         particles, MOTE_MAX_STATELESS);
    }
    const MoteContext *context = &world->gpu.context;
    particles = fmin(particles, world->options.max_particles);
    double bytes = particles / PAGE_SLOTS * (double)mote_page_bytes(columns);
    if (bytes <= (double)context->memory_bytes) return MOTE_OK;
    return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "%.4g particles need %.4g GB of GPU memory, but %s has %.3g GB", particles,
                     bytes / 1e9, context->renderer, (double)context->memory_bytes / 1e9);
}

static MoteStatus check_living(const MoteWorld *world, const MoteInstance *instance, uint32_t index, double living) {
    const MoteEmitterDefinition *definition = instance->effect->batches[index].definition;
    return mote_check_particles(world, fmin(living, mote_capacity(definition, instance->params)),
                                definition->pipeline.stride, definition->pipeline.stateless);
}

MoteStatus mote_emitter_emit(MoteWorld *world, MoteInstance *instance, uint32_t index, double count,
                             const double *position, const double velocity[3], const MoteEmitValue *values,
                             uint32_t value_count) {
    MOTE_TRY(check_living(world, instance, index, count));
    MoteEmitter *emitter = mote_emitter_of(instance, index);
    double owed = emitter->emit_accumulator + count;
    count = floor(owed + 1e-9);
    emitter->emit_accumulator = owed - count;
    if (count < 1) return MOTE_OK;
    instance->was_finished = false;
    emitter->has_emitted = true;
    if (instance->asleep) mote_instance_forget_bounds(instance);
    if (position) instance->bounds.is_asked = false;
    MotePose pose = *mote_node_pose(mote_emitter_node(instance, emitter));
    MotePose born = pose;
    double away[3] = {0};
    double extra_velocity[3] = {velocity[0], velocity[1], velocity[2]};
    for (int i = 0; position && i < 3; i++) {
        away[i] = position[i] - pose.position[i];
        born.position[i] = position[i];
    }
    if (instance->effect->batches[index].definition->local) {
        born = MOTE_IDENTITY_POSE;
        mote_pose_unturn(pose, away, born.position);
        mote_pose_unturn(pose, velocity, extra_velocity);
    }
    MOTE_TRY(MOTE_RESERVE(emitter->queued_emits, emitter->queued_emits.count + 1));
    MoteEmitData *data = value_count ? mote_emit_data_new(values, value_count) : NULL;
    if (value_count && !data) return MOTE_FAIL_MEMORY();
    emitter->queued_emits.items[emitter->queued_emits.count++] =
        (MoteQueuedEmit){count,
                         mote_pose_frame(&born),
                         {(float)extra_velocity[0], (float)extra_velocity[1], (float)extra_velocity[2]},
                         data};
    return MOTE_OK;
}

MoteStatus mote_emitter_set_rate(MoteWorld *world, MoteInstance *instance, uint32_t index, double rate) {
    MoteEmitter *emitter = mote_emitter_of(instance, index);
    MoteSchedule schedule = mote_schedule_of(instance->effect->batches[index].definition, instance, emitter);
    double life = mote_longest_life(schedule.definition, instance->params);
    MOTE_TRY(check_living(world, instance, index, rate * mote_rate_peak(schedule) * (isfinite(life) ? life : 1)));
    emitter->rate = rate;
    emitter->has_rate = true;
    /* A game that sets a rate in every frame can still stop the effect. */
    if (rate > 0 && instance->stopped && mote_instance_finished(instance)) emitter->resumed = true;
    return MOTE_OK;
}
