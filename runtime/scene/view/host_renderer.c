#include "runtime/scene/view/host_renderer.h"

#include "runtime/scene/budget/assets.h"
#include "runtime/scene/budget/budget.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/view/draw_order.h"

void mote_fog_describe(const MoteFog *fog, const MoteSurface *surface, MoteView *view) {
    for (int c = 0; c < 3; c++)
        view->fog_color[c] = surface->gamma_space ? fog->color[c] : mote_srgb_to_linear(fog->color[c]);
    view->fog_color[3] = fog->color[3];
    view->fog_density = fog->density;
    view->fog_start = fog->start;
    view->fog_length = fog->length;
}

static void mark_drawn(const MoteDrawOrder *order) {
    for (uint32_t i = 0; i < order->entries.count; i++) {
        MoteTexture *const *textures = order->entries.items[i].batch->gpu_batch.pipeline->textures;
        for (int role = 0; role < MOTE_TEXTURE_ROLES; role++) {
            if (textures[role] && textures[role]->key.host) textures[role]->is_drawn = true;
        }
    }
}

static void measure_textures(MoteDefinition *definition) {
    for (uint32_t i = 0; i < definition->emitters.count; i++)
        mote_pipeline_measure_textures(&definition->emitters.items[i].pipeline);
}

MoteStatus mote_order_copy_host_textures(MoteWorld *world, const MoteDrawOrder *order) {
    if (!world->host_textures.all.count) return MOTE_OK;
    mark_drawn(order);
    if (!mote_host_textures_copy(&world->gpu, &world->host_textures)) return MOTE_OK;

    for (uint32_t i = 0; i < world->effects.count; i++) {
        measure_textures(&world->effects.items[i]->definition);
        measure_textures(&world->effects.items[i]->draft);
    }
    MOTE_FOR_BUDGETS(world, budget) mote_budget_count_assets(world, budget->handle);
    /* Rows hold the sizes of textures. */
    mote_rows_empty(&world->shared.rows);
    for (uint32_t i = 0; i < order->entries.count; i++) {
        const MoteEntry *entry = &order->entries.items[i];
        if (!entry->batch->gpu_batch.pipeline->stateless)
            MOTE_TRY(mote_rows_need(world, entry->cluster.effect, entry->batch));
    }
    return MOTE_OK;
}
