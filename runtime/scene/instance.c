#include "runtime/scene/instance.h"

#include <string.h>

#include "runtime/base/random.h"
#include "runtime/scene/emission/emit_params.h"
#include "runtime/scene/emission/schedule.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/paged/child_bounds.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/prefetch.h"

MoteStatus mote_instance_make_room(MoteInstance *instance, const MoteDefinition *definition) {
    const MoteDefinition *current = &instance->effect->definition;
    size_t param_count = MOTE_MAX(definition->params.count, current->params.count);
    size_t binding_count = MOTE_MAX(definition->binding_count, current->binding_count);
    if (param_count) {
        MoteParam *params = realloc(instance->params, param_count * sizeof *params);
        if (!params) return MOTE_FAIL_MEMORY();
        instance->params = params;
    }
    if (binding_count) {
        MoteHandle *bindings = realloc(instance->bindings, binding_count * sizeof *bindings);
        if (!bindings) return MOTE_FAIL_MEMORY();
        instance->bindings = bindings;
    }
    return MOTE_OK;
}

void mote_instance_carry_over(MoteWorld *world, MoteInstance *instance) {
    const MoteDefinition *definition = &instance->effect->definition;
    MoteParam params[MOTE_MAX_PARAMS];
    for (uint32_t i = 0; i < definition->params.count; i++) {
        const MoteParamDefinition *param = &definition->params.items[i];
        params[i] = param->previous_index != MOTE_NONE && instance->params[param->previous_index].set
                        ? instance->params[param->previous_index]
                        : param->initial;
    }
    for (uint32_t i = 0; i < definition->params.count; i++) instance->params[i] = params[i];
    for (uint32_t i = 0; i < definition->binding_count; i++) instance->bindings[i] = (MoteHandle){0};
    mote_instance_forget_bounds(instance);
    if (isinf(definition->max_distance.base)) instance->distance_culled = instance->out_of_sight = false;
    for (uint32_t i = 0; i < definition->emitters.count; i++) {
        if (definition->emitters.items[i].previous_index == MOTE_NONE) mote_emitter_rewind(world, instance, i);
        mote_child_state_carry(mote_emitter_of(instance, i)->child_state);
    }
}

static MoteStatus make_room_for_row(MoteEffect *effect) {
    size_t rows = (size_t)effect->rows.count + 1;
    MOTE_TRY(MOTE_RESERVE(effect->rows, rows));
    MOTE_TRY(MOTE_RESERVE(effect->free_rows, rows));
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++)
        MOTE_TRY(MOTE_RESERVE(effect->batches[i].emitters, rows));
    return MOTE_OK;
}

static void free_instance(MoteWorld *world, MoteInstance *instance) {
    mote_node_finish(&instance->node, world->tick);
    free(instance->params);
    free(instance->bindings);
    MOTE_ALIGNED_FREE(instance);
}

MoteStatus mote_instance_create(MoteWorld *world, MoteEffect *effect, MotePlacement placement, const uint32_t *seed,
                                MoteInstance **instance) {
    MOTE_TRY(make_room_for_row(effect));
    MoteInstance *made = MOTE_ALIGNED_ALLOC(_Alignof(MoteInstance), sizeof *made);
    if (!made) return MOTE_FAIL_MEMORY();
    *made = (MoteInstance){.effect = effect, .time_scale = 1, .older = effect->newest};
    MoteStatus status = mote_node_init(&made->node, world->tick, placement);
    if (status == MOTE_OK) status = mote_instance_make_room(made, &effect->definition);
    if (status == MOTE_OK) status = mote_handles_add(&world->instances, made, &made->handle);
    if (status != MOTE_OK) {
        free_instance(world, made);
        return status;
    }

    made->seed = seed ? mote_hash(*seed) : mote_key(mote_hash(~world->options.seed), ++world->spawns);
    made->row = effect->free_rows.count ? effect->free_rows.items[--effect->free_rows.count] : effect->rows.count++;
    effect->rows.items[made->row] = made;
    *(effect->newest ? &effect->newest->newer : &effect->oldest) = made;
    effect->newest = made;
    for (uint32_t i = 0; i < effect->definition.params.count; i++)
        made->params[i] = effect->definition.params.items[i].initial;
    for (uint32_t i = 0; i < effect->definition.binding_count; i++) made->bindings[i] = (MoteHandle){0};
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++) mote_emitter_rewind(world, made, i);
    world->rows_stale = true;
    *instance = made;
    return MOTE_OK;
}

void mote_instance_destroy(MoteWorld *world, MoteInstance *instance) {
    MoteEffect *effect = instance->effect;
    mote_prefetch_for_ending(instance);
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++) {
        MoteEmitterBatch *batch = &effect->batches[i];
        mote_emitter_empty(world, batch, instance->row);
        mote_emitter_finish(world, mote_emitter_of(instance, i));
        mote_emitter_batch_give_back(world, batch);
    }
    *(instance->older ? &instance->older->newer : &effect->oldest) = instance->newer;
    *(instance->newer ? &instance->newer->older : &effect->newest) = instance->older;
    effect->own_budgets -= instance->has_budget;
    mote_instance_set_priority(world, instance, 0);
    effect->rows.items[instance->row] = NULL;
    effect->free_rows.items[effect->free_rows.count++] = instance->row;
    if (!effect->oldest) effect->rows.count = effect->free_rows.count = 0;
    mote_handles_remove(&world->instances, instance->handle);
    free_instance(world, instance);
}

void mote_instance_restart(MoteWorld *world, MoteInstance *instance) {
    mote_instance_forget_bounds(instance);
    instance->time = 0;
    instance->stopped = instance->was_finished = false;
    mote_node_jump(&instance->node, world->tick);
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        mote_emitter_rewind(world, instance, i);
        mote_node_jump(mote_emitter_node(instance, mote_emitter_of(instance, i)), world->tick);
    }
}

MoteStatus mote_instance_set_param(MoteWorld *world, MoteInstance *instance, uint32_t index, const double value[4]) {
    MoteParam *param = &instance->params[index];
    bool changes = false;
    for (int i = 0; i < 4; i++) changes |= param->value[i] != value[i];
    if (changes) {
        MOTE_TRY(mote_emit_params_keep(instance, index));
        mote_instance_doubt_bounds(instance);
        if (instance->effect->has_triggers) mote_child_bounds_note_param(instance, index);
    }
    memcpy(param->value, value, sizeof param->value);
    param->set = world->rows_stale = true;
    return MOTE_OK;
}

void mote_instance_set_priority(MoteWorld *world, MoteInstance *instance, double priority) {
    world->instances_with_priority += (priority != 0) - (instance->priority != 0);
    instance->priority = priority;
}

void mote_instance_stop(MoteInstance *instance) {
    instance->stopped = true;
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++)
        mote_emitter_of(instance, i)->resumed = false;
}

bool mote_instance_finished(const MoteInstance *instance) {
    if (instance->queued_events) return false;
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        const MoteEmitter *emitter = mote_emitter_of(instance, i);
        if (emitter->page_list.pages || emitter->queued_emits.count) return false;
        if (emitter->child_state && mote_child_state_is_pending(emitter->child_state)) return false;
        const MoteEmitterBatch *batch = &instance->effect->batches[i];
        if (emitter->replay > 0 || mote_schedule_has_more(batch->definition, instance, emitter)) return false;
        if (batch->gpu_batch.pipeline->stateless && mote_stateless_has_particles(batch, instance)) return false;
    }
    return true;
}
