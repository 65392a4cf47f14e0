#include "runtime/scene/budget/assets.h"

#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/scene/budget/usage.h"

static double uncounted_bytes(MoteWorld *world, const MoteDefinition *definition) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < definition->emitters.count; i++) {
        const MoteKit *kit = &definition->emitters.items[i].kit;
        MoteTexture *const textures[] = {kit->texture, kit->trail_texture, kit->normal_map};
        for (size_t n = 0; n < MOTE_COUNT(textures); n++)
            bytes += textures[n] ? mote_texture_count_once(textures[n], world->asset_counts) : 0;
    }
    for (uint32_t i = 0; i < definition->places.count; i++)
        bytes += mote_arena_count_once(&world->gpu, (uint32_t)definition->places.items[i], world->asset_counts);
    return (double)bytes;
}

void mote_account_count_assets(MoteWorld *world, MoteHandle handle) {
    MoteAccount *account = mote_handles_find(&world->accounts, handle);
    if (!account) return;
    world->asset_counts++;
    account->asset_bytes = 0;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        const MoteEffect *effect = world->effects.items[i];
        if (mote_handles_find(&world->accounts, effect->account) != account) continue;
        account->asset_bytes +=
            uncounted_bytes(world, effect->draft.emitters.count ? &effect->draft : &effect->definition);
    }
}

MoteStatus mote_draft_afford(MoteWorld *world, const MoteEffect *effect, double bytes) {
    MoteAccount *account = mote_handles_find(&world->accounts, effect->account);
    if (!account) return MOTE_OK;
    mote_account_count_assets(world, effect->account);
    double needed = mote_account_usage(world, account).bytes + bytes;
    if (needed <= account->most.bytes) return MOTE_OK;
    mote_account_overspend(world, account, MOTE_LIMIT_GPU_MEMORY, effect->handle);
    return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "would bring the GPU memory in use to %.4g MB, and the budget is %.4g MB",
                     needed / 1e6, account->most.bytes / 1e6);
}

MoteStatus mote_draft_acquire_texture(MoteWorld *world, const MoteEffect *effect, MoteTextureKey key, const void *file,
                                      size_t bytes, MoteTexture **texture) {
    if (mote_handles_find(&world->accounts, effect->account)) {
        double cost = 0;
        MOTE_TRY(mote_texture_cost(&world->gpu, key, file, bytes, &cost));
        MOTE_TRY(mote_draft_afford(world, effect, cost));
    }
    MOTE_TRY(mote_texture_acquire(&world->gpu, key, file, bytes, texture));
    /* One that the world had already costs no new memory, but may be new to the account. */
    return mote_draft_afford(world, effect, 0);
}
