#include "runtime/scene/budget/budget.h"

#include "runtime/scene/budget/assets.h"
#include "runtime/scene/paged/child_state.h"

MoteStatus mote_budget_create(MoteWorld *world, MoteUsage most, MoteHandle *handle) {
    MoteBudget *budget = calloc(1, sizeof *budget);
    if (!budget || mote_handles_add(&world->budgets, budget, &budget->handle) != MOTE_OK) {
        free(budget);
        return MOTE_FAIL_MEMORY();
    }
    budget->most = most;
    *handle = budget->handle;
    return MOTE_OK;
}

static void free_budget(MoteBudget *budget) {
    MOTE_FREE(budget->asset_indices);
    free(budget);
}

void mote_budget_destroy(MoteWorld *world, MoteBudget *budget) {
    world->untold_budgets -= budget->untold;
    mote_handles_remove(&world->budgets, budget->handle);
    free_budget(budget);
}

void mote_budgets_free(MoteWorld *world) {
    MOTE_FOR_BUDGETS(world, budget) free_budget(budget);
    MOTE_FREE(world->budgets.slots);
}

static void note_arrival(const MoteWorld *world, const MoteInstance *instance) {
    MoteBudget *budget = mote_budget_of(world, instance);
    for (uint32_t i = 0; budget && i < mote_emitter_batch_count(instance->effect); i++) {
        if (mote_emitter_pages(mote_emitter_of(instance, i))) budget->blind_readbacks = MOTE_READBACK_LAG + 1;
    }
}

void mote_effect_set_budget(MoteWorld *world, MoteEffect *effect, MoteHandle budget) {
    MoteHandle old = effect->budget;
    if (old.index == budget.index && old.generation == budget.generation) return;
    effect->budget = budget;
    mote_budget_count_assets(world, old);
    mote_budget_count_assets(world, budget);
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer)
        note_arrival(world, instance);
}

void mote_instance_set_budget(MoteWorld *world, MoteInstance *instance, MoteHandle budget) {
    const MoteBudget *old = mote_budget_of(world, instance);
    instance->effect->own_budgets -= instance->has_budget;
    instance->budget = budget;
    instance->has_budget = budget.generation != 0;
    instance->effect->own_budgets += instance->has_budget;
    if (mote_budget_of(world, instance) != old) note_arrival(world, instance);
}

void mote_budget_exceed(MoteWorld *world, MoteBudget *budget, MoteLimit limit, MoteHandle effect) {
    if (budget->passed) return;
    budget->passed = limit;
    budget->offender = effect;
    budget->untold = true;
    world->untold_budgets++;
}

MoteBudget *mote_budgets_take_over_budget(MoteWorld *world) {
    if (!world->untold_budgets) return NULL;
    MOTE_FOR_BUDGETS(world, budget) {
        if (!budget->untold) continue;
        budget->untold = false;
        world->untold_budgets--;
        return budget;
    }
    return NULL;
}

void mote_budgets_end_frame(MoteWorld *world) {
    MOTE_FOR_BUDGETS(world, budget) {
        budget->born_by_readback[world->frame % MOTE_READBACK_LAG] = budget->born;
        budget->bursts = 0;
    }
}

void mote_budgets_begin_readback(MoteWorld *world) {
    MOTE_FOR_BUDGETS(world, budget) {
        budget->lost = budget->born_by_readback[world->frame % MOTE_READBACK_LAG];
        budget->exhausted = 0;
        if (budget->blind_readbacks) budget->blind_readbacks--;
    }
}
