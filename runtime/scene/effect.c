#include "runtime/scene/effect.h"

#include <stdio.h>
#include <string.h>

#include "runtime/scene/emitter.h"
#include "runtime/scene/instance.h"
#include "runtime/scene/rows.h"

MoteStatus mote_effect_create(MoteWorld *world, MoteEffect **effect) {
    MOTE_TRY(MOTE_RESERVE(world->effects, world->effects.count + 1));
    MoteEffect *made = calloc(1, sizeof *made);
    if (!made || mote_handles_add(&world->effect_handles, made, &made->handle) != MOTE_OK) {
        free(made);
        return MOTE_FAIL_MEMORY();
    }
    *effect = world->effects.items[world->effects.count++] = made;
    return MOTE_OK;
}

static void free_groups(MoteWorld *world, MoteGroup *groups, uint32_t count) {
    for (MoteGroup *group = groups; count > 0; group++, count--) {
        for (uint32_t row = 0; row < group->emitters.capacity; row++)
            mote_emitter_finish(world, &group->emitters.items[row]);
        mote_batch_free(&world->gpu, &group->batch);
        MOTE_FREE(group->emitters);
        MOTE_FREE(group->census.slab_starts);
    }
    free(groups);
}

void mote_effect_destroy(MoteWorld *world, MoteEffect *effect) {
    while (effect->newest) mote_instance_destroy(world, effect->newest);
    free_groups(world, effect->groups, mote_group_count(effect));
    mote_definition_free(&world->gpu, &effect->definition);
    mote_definition_free(&world->gpu, &effect->draft);
    mote_handles_remove(&world->effect_handles, effect->handle);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        if (world->effects.items[i] != effect) world->effects.items[kept++] = world->effects.items[i];
    }
    world->effects.count = kept;
    MOTE_FREE(effect->rows);
    MOTE_FREE(effect->free_rows);
    free(effect);
}

void mote_effect_note_trouble(MoteEffect *effect) {
    if (!effect->troubled) (void)snprintf(effect->trouble, sizeof effect->trouble, "%s", mote_failure());
    effect->troubled = true;
}

/* All that can fail for want of memory, done before anything is changed. */
static MoteStatus make_room(MoteEffect *effect, const MoteDefinition *definition, MoteGroup *groups) {
    for (uint32_t i = 0; i < definition->emitters.count; i++) {
        if (definition->emitters.items[i].was == MOTE_NONE)
            MOTE_TRY(MOTE_RESERVE(groups[i].emitters, effect->rows.count));
    }
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        MOTE_TRY(mote_instance_make_room(instance, definition));
    }
    return MOTE_OK;
}

static void migrate(MoteWorld *world, MoteEffect *effect, MoteGroup *group) {
    MoteBatch *batch = &group->batch;
    bool rewrites = batch->pool.used && *batch->kit->code[MOTE_CODE_MIGRATION];
    MoteStatus status = mote_batch_settle(&world->gpu, batch);
    if (status == MOTE_OK && rewrites) status = mote_rows_refresh(world, effect, group);
    if (status == MOTE_OK) status = mote_batch_migrate(&world->gpu, batch);
    if (status == MOTE_OK) return;
    mote_effect_note_trouble(effect);
    for (uint32_t row = 0; row < effect->rows.count; row++) mote_emitter_empty(world, group, row);
    mote_batch_free(&world->gpu, batch);
    batch->pool.columns = batch->kit->columns;
}

MoteStatus mote_effect_commit(MoteWorld *world, MoteEffect *effect) {
    MoteDefinition *definition = &effect->draft;
    uint32_t count = definition->emitters.count;
    MoteGroup *groups = calloc(count + 1, sizeof *groups);
    if (!groups) return MOTE_FAIL_MEMORY();
    MoteStatus status = make_room(effect, definition, groups);
    if (status != MOTE_OK) {
        free_groups(world, groups, count);
        return status;
    }

    for (uint32_t i = 0; i < count; i++) {
        MoteEmitterDefinition *emitter = &definition->emitters.items[i];
        if (emitter->was != MOTE_NONE) {
            groups[i] = effect->groups[emitter->was];
            effect->groups[emitter->was] = (MoteGroup){0};
        }
        groups[i].definition = emitter;
        groups[i].batch.kit = &emitter->kit;
    }
    free_groups(world, effect->groups, mote_group_count(effect));
    mote_definition_free(&world->gpu, &effect->definition);
    effect->groups = groups;
    effect->definition = *definition;
    effect->troubled = false;
    *definition = (MoteDefinition){0};

    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        mote_instance_carry_over(world, instance);
    }
    for (uint32_t i = 0; i < count; i++) migrate(world, effect, &groups[i]);
    world->rows_stale = true;
    return MOTE_OK;
}
