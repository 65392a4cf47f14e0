#include "runtime/scene/budget/assets.h"

#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/scene/budget/usage.h"

static double uncounted_bytes(MoteWorld *world, const MoteDefinition *definition) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < definition->emitters.count; i++) {
        MoteTexture *const *textures = definition->emitters.items[i].pipeline.textures;
        for (size_t n = 0; n < MOTE_TEXTURE_ROLES; n++)
            bytes += textures[n] ? mote_texture_count_once(textures[n], world->asset_counts) : 0;
    }
    for (uint32_t i = 0; i < definition->asset_indices.count; i++)
        bytes += mote_asset_buffer_count_once(&world->gpu, (uint32_t)definition->asset_indices.items[i],
                                              world->asset_counts);
    return (double)bytes;
}

void mote_budget_count_assets(MoteWorld *world, MoteHandle handle) {
    MoteBudget *budget = mote_handles_find(&world->budgets, handle);
    if (!budget) return;
    world->asset_counts++;
    budget->asset_bytes = 0;
    for (uint32_t i = 0; i < budget->asset_indices.count; i++) {
        budget->asset_bytes +=
            (double)mote_asset_buffer_count_once(&world->gpu, budget->asset_indices.items[i], world->asset_counts);
    }
    for (uint32_t i = 0; i < world->effects.count; i++) {
        const MoteEffect *effect = world->effects.items[i];
        if (mote_handles_find(&world->budgets, effect->budget) != budget) continue;
        budget->asset_bytes +=
            uncounted_bytes(world, effect->draft.emitters.count ? &effect->draft : &effect->definition);
    }
}

MoteStatus mote_draft_afford(MoteWorld *world, const MoteEffect *effect, double bytes) {
    MoteBudget *budget = mote_handles_find(&world->budgets, effect->budget);
    if (!budget) return MOTE_OK;
    mote_budget_count_assets(world, effect->budget);
    double needed = mote_budget_usage(world, budget).bytes + bytes;
    if (needed <= budget->most.bytes) return MOTE_OK;
    mote_budget_exceed(world, budget, MOTE_LIMIT_GPU_MEMORY, effect->handle);
    return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "would bring the GPU memory in use to %.4g MB, and the budget is %.4g MB",
                     needed / 1e6, budget->most.bytes / 1e6);
}

MoteStatus mote_draft_acquire_texture(MoteWorld *world, const MoteEffect *effect, MoteTextureKey key, const void *file,
                                      size_t bytes, MoteTexture **texture) {
    if (mote_handles_find(&world->budgets, effect->budget)) {
        double cost = 0;
        MOTE_TRY(mote_texture_cost(&world->gpu, key, file, bytes, &cost));
        MOTE_TRY(mote_draft_afford(world, effect, cost));
    }
    MOTE_TRY(mote_texture_acquire(&world->gpu, key, file, bytes, texture));
    if (key.host) MOTE_TRY(mote_host_texture_prepare_copy(&world->gpu, &world->host_textures, *texture));
    /* A texture that the world already has costs no new memory, but may be new to this budget. */
    return mote_draft_afford(world, effect, 0);
}
