#include "runtime/scene/effect.h"

#include <stdio.h>
#include <string.h>

#include "runtime/scene/budget/assets.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/instance.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/migration.h"

MoteStatus mote_effect_create(MoteWorld *world, MoteEffect **effect) {
    MOTE_TRY(MOTE_RESERVE(world->effects, world->effects.count + 1));
    MoteEffect *made = calloc(1, sizeof *made);
    if (!made || mote_handles_add(&world->effect_handles, made, &made->handle) != MOTE_OK) {
        free(made);
        return MOTE_FAIL_MEMORY();
    }
    made->world = world;
    *effect = world->effects.items[world->effects.count++] = made;
    return MOTE_OK;
}

void mote_emitter_batch_give_back(MoteWorld *world, MoteEmitterBatch *batch) {
    MotePool *pool = batch->gpu_batch.pool;
    mote_gpu_batch_free_runs(&world->gpu, &batch->gpu_batch);
    if (pool && pool->used == 0) mote_pool_free_memory(&world->gpu, pool);
}

static void free_batches(MoteWorld *world, MoteEmitterBatch *batches, uint32_t count) {
    for (MoteEmitterBatch *batch = batches; count > 0; batch++, count--) {
        for (uint32_t row = 0; row < batch->emitters.capacity; row++) {
            mote_emitter_empty(world, batch, row);
            mote_emitter_finish(world, &batch->emitters.items[row]);
        }
        mote_emitter_batch_give_back(world, batch);
        mote_gpu_batch_free(&world->gpu, &batch->gpu_batch);
        MOTE_FREE(batch->emitters);
    }
    free(batches);
}

static void count_definition(MoteWorld *world, const MoteDefinition *definition, int change) {
    world->effects_that.wrap += definition->wraps * change;
    world->effects_that.are_stateless += definition->has_stateless * change;
    world->effects_that.read_depth += definition->reads_depth * change;
    world->effects_that.give_light += definition->gives_light * change;
}

void mote_effect_destroy(MoteWorld *world, MoteEffect *effect) {
    count_definition(world, &effect->definition, -1);
    while (effect->newest) mote_instance_destroy(world, effect->newest);
    mote_handles_remove(&world->effect_handles, effect->handle);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        if (world->effects.items[i] != effect) world->effects.items[kept++] = world->effects.items[i];
    }
    world->effects.count = kept;
    mote_budget_count_assets(world, effect->budget);
    effect->next_destroyed = world->destroyed_effects;
    world->destroyed_effects = effect;
}

void mote_effects_free_destroyed(MoteWorld *world) {
    while (world->destroyed_effects) {
        MoteEffect *effect = world->destroyed_effects;
        world->destroyed_effects = effect->next_destroyed;
        free_batches(world, effect->batches, mote_emitter_batch_count(effect));
        mote_definition_free(&world->gpu, &effect->definition);
        mote_definition_free(&world->gpu, &effect->draft);
        MOTE_FREE(effect->rows);
        MOTE_FREE(effect->free_rows);
        free(effect);
    }
}

void mote_effect_discard(MoteWorld *world, MoteEffect *effect) {
    mote_definition_free(&world->gpu, &effect->draft);
    mote_budget_count_assets(world, effect->budget);
}

void mote_effect_set_pending_error(MoteEffect *effect) {
    if (!effect->has_had_error)
        (void)snprintf(effect->pending_error, sizeof effect->pending_error, "%s", mote_failure());
    effect->has_had_error = effect->world->may_have_pending_errors = true;
}

void mote_effect_set_time_error(MoteEffect *effect) {
    effect->has_lost_time |= !effect->has_had_error;
    mote_effect_set_pending_error(effect);
}

/* All that can fail for want of memory, done before anything is changed. */
static MoteStatus make_room(MoteEffect *effect, const MoteDefinition *definition, MoteEmitterBatch *batches) {
    for (uint32_t i = 0; i < definition->emitters.count; i++) {
        if (definition->emitters.items[i].previous_index == MOTE_NONE)
            MOTE_TRY(MOTE_RESERVE(batches[i].emitters, effect->rows.count));
    }
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        MOTE_TRY(mote_instance_make_room(instance, definition));
    }
    return MOTE_OK;
}

void mote_emitter_batch_empty(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    for (uint32_t row = 0; row < effect->rows.count; row++) mote_emitter_empty(world, batch, row);
    mote_emitter_batch_give_back(world, batch);
    mote_gpu_batch_set_pool(&world->gpu, &batch->gpu_batch, batch->gpu_batch.pipeline->pool);
}

void mote_emitter_batch_convert(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        mote_emitter_convert(world, batch, instance);
    }
    mote_emitter_batch_give_back(world, batch);
}

/* The batch that an emitter of the draft is to take over, if that is to start again. Otherwise null. */
static MoteEmitterBatch *batch_to_restart(const MoteEffect *effect, const MoteEmitterDefinition *next) {
    if (next->restart_group == 0 || next->previous_index == MOTE_NONE || next->pipeline.stateless) return NULL;
    MoteEmitterBatch *batch = &effect->batches[next->previous_index];
    return batch->definition->pipeline.stateless ? NULL : batch;
}

/* A group of the draft's emitters starts again only if all of them can. */
static void restart_bursts(MoteWorld *world, const MoteInstance *instance) {
    const MoteDefinition *draft = &instance->effect->draft;
    bool stays[MOTE_MAX_EMITTERS + 1] = {false};
    for (uint32_t i = 0; i < draft->emitters.count; i++) {
        const MoteEmitterBatch *batch = batch_to_restart(instance->effect, &draft->emitters.items[i]);
        if (batch) stays[draft->emitters.items[i].restart_group] |= !mote_emitter_can_restart_bursts(batch, instance);
    }
    for (uint32_t i = 0; i < draft->emitters.count; i++) {
        MoteEmitterBatch *batch = batch_to_restart(instance->effect, &draft->emitters.items[i]);
        if (batch && !stays[draft->emitters.items[i].restart_group])
            mote_emitter_restart_bursts(world, batch, instance);
    }
}

MoteStatus mote_effect_commit(MoteWorld *world, MoteEffect *effect) {
    MoteDefinition *definition = &effect->draft;
    uint32_t count = definition->emitters.count;
    MoteEmitterBatch *batches = calloc(count + 1, sizeof *batches);
    if (!batches) return MOTE_FAIL_MEMORY();
    MoteStatus status = make_room(effect, definition, batches);
    if (status != MOTE_OK) {
        free_batches(world, batches, count);
        return status;
    }

    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer)
        restart_bursts(world, instance);
    effect->has_triggers = false;
    for (uint32_t i = 0; i < count; i++) {
        MoteEmitterDefinition *emitter = &definition->emitters.items[i];
        if (emitter->keeps_pipeline) {
            MotePipeline *pipeline = &effect->definition.emitters.items[emitter->previous_index].pipeline;
            emitter->pipeline = *pipeline;
            *pipeline = (MotePipeline){0};
        }
        effect->has_triggers |= emitter->pipeline.has_triggers;
        if (emitter->previous_index != MOTE_NONE) {
            batches[i] = effect->batches[emitter->previous_index];
            effect->batches[emitter->previous_index] = (MoteEmitterBatch){0};
        }
        bool converts =
            batches[i].definition && batches[i].gpu_batch.pipeline->stateless != emitter->pipeline.stateless;
        batches[i].definition = emitter;
        batches[i].gpu_batch.pipeline = &emitter->pipeline;
        if (!batches[i].gpu_batch.pool)
            mote_gpu_batch_set_pool(&world->gpu, &batches[i].gpu_batch, emitter->pipeline.pool);
        if (converts) mote_emitter_batch_convert(world, effect, &batches[i]);
    }
    free_batches(world, effect->batches, mote_emitter_batch_count(effect));
    mote_definition_free(&world->gpu, &effect->definition);
    effect->batches = batches;
    mote_definition_summarise(definition);
    count_definition(world, &effect->definition, -1);
    count_definition(world, definition, 1);
    effect->definition = *definition;
    effect->has_had_error = effect->has_lost_time = false;
    *definition = (MoteDefinition){0};

    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        mote_instance_carry_over(world, instance);
    }
    mote_rows_empty(&world->shared.rows);
    mote_effect_shed_over_budget(world, effect);
    for (uint32_t i = 0; i < count; i++) mote_emitter_batch_migrate(world, effect, &batches[i]);
    world->rows_stale = true;
    return MOTE_OK;
}
