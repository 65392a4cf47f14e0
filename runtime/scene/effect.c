#include "runtime/scene/effect.h"

#include <stdio.h>
#include <string.h>

#include "runtime/scene/budget/assets.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/instance.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/profile.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/budget/usage.h"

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
        for (uint32_t row = 0; row < group->emitters.capacity; row++) {
            mote_kin_leave(world, group, row);
            mote_emitter_finish(world, &group->emitters.items[row]);
        }
        mote_batch_free(&world->gpu, &group->batch);
        mote_profile_free(group);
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
    mote_account_count_assets(world, effect->account);
    MOTE_FREE(effect->rows);
    MOTE_FREE(effect->free_rows);
    free(effect);
}

void mote_effect_discard(MoteWorld *world, MoteEffect *effect) {
    mote_definition_free(&world->gpu, &effect->draft);
    mote_account_count_assets(world, effect->account);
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

void mote_group_empty(MoteWorld *world, const MoteEffect *effect, MoteGroup *group) {
    for (uint32_t row = 0; row < effect->rows.count; row++) mote_emitter_empty(world, group, row);
    mote_batch_free(&world->gpu, &group->batch);
    group->batch.pool.columns = group->batch.kit->columns;
}

void mote_group_migrate(MoteWorld *world, MoteEffect *effect, MoteGroup *group) {
    MoteBatch *batch = &group->batch;
    mote_counts_clear_fault(&batch->counts);
    group->fault = 0;
    group->code_frame = world->frame;
    for (uint32_t row = 0; row < effect->rows.count && group->definition->open_ended; row++) {
        mote_chain_unschedule(&batch->pool, &group->emitters.items[row].chain);
        if (group->emitters.items[row].kin) mote_kin_unschedule(&batch->pool, group->emitters.items[row].kin);
    }
    bool rewrites = batch->pool.used && *batch->kit->code[MOTE_CODE_MIGRATION];
    MoteStatus status = mote_batch_settle(&world->gpu, batch);
    if (status == MOTE_OK && rewrites) status = mote_rows_refresh(world, effect, group);
    if (status == MOTE_OK) status = mote_batch_migrate(&world->gpu, batch);
    if (status == MOTE_OK) return;
    mote_effect_note_trouble(effect);
    mote_group_empty(world, effect, group);
}

void mote_group_convert(MoteWorld *world, const MoteEffect *effect, MoteGroup *group) {
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        mote_emitter_convert(world, group, instance);
    }
    mote_batch_free(&world->gpu, &group->batch);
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

    effect->has_triggers = false;
    for (uint32_t i = 0; i < count; i++) {
        MoteEmitterDefinition *emitter = &definition->emitters.items[i];
        if (emitter->keeps_kit) {
            MoteKit *kit = &effect->definition.emitters.items[emitter->was].kit;
            emitter->kit = *kit;
            *kit = (MoteKit){0};
        }
        effect->has_triggers |= emitter->kit.has_triggers;
        if (emitter->was != MOTE_NONE) {
            groups[i] = effect->groups[emitter->was];
            effect->groups[emitter->was] = (MoteGroup){0};
        }
        bool converts = groups[i].definition && groups[i].batch.kit->stateless != emitter->kit.stateless;
        groups[i].definition = emitter;
        groups[i].batch.kit = &emitter->kit;
        if (converts) mote_group_convert(world, effect, &groups[i]);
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
    mote_effect_shed_overspent(world, effect);
    for (uint32_t i = 0; i < count; i++) mote_group_migrate(world, effect, &groups[i]);
    world->rows_stale = true;
    return MOTE_OK;
}
