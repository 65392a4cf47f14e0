#include "runtime/scene/lights.h"

#include "runtime/scene/budget/usage.h"

/* For each texel, as shadow_maps.c makes them. */
enum { DEPTH_BYTES = 4, OPACITY_MAP_BYTES = 8 };

MoteStatus mote_light_add(MoteWorld *world, MotePlacement placement, const MoteLightSettings *settings,
                          MoteHandle *handle) {
    if (!world->lights) world->lights = calloc(1, sizeof *world->lights);
    MoteLights *lights = world->lights;
    if (!lights) return MOTE_FAIL_MEMORY();
    MOTE_TRY(MOTE_RESERVE(lights->list, lights->list.count + 1));
    MOTE_TRY(mote_world_add_node(world, placement, handle));
    lights->list.items[lights->list.count++] = (MoteLight){.node = *handle, .settings = *settings};
    return MOTE_OK;
}

MoteLight *mote_light_find(const MoteWorld *world, MoteHandle handle) {
    for (uint32_t i = 0; world->lights && i < world->lights->list.count; i++) {
        MoteLight *light = &world->lights->list.items[i];
        if (light->node.index == handle.index && light->node.generation == handle.generation) return light;
    }
    return NULL;
}

static void clear_charges(MoteWorld *world) { MOTE_FOR_BUDGETS(world, budget) budget->shadow_bytes = 0; }

static bool take_layer(MoteShadowLayers *layers, MoteLight *light) {
    light->has_layer = light->settings.shadow_resolution && layers->count < (int)MOST_SHADOWS;
    if (!light->has_layer) return false;
    layers->count++;
    layers->side = MOTE_MAX(layers->side, light->settings.shadow_resolution);
    return true;
}

static double square(int side) { return (double)side * side; }

/* Each pays for a map of its own size. All layers are as wide as the widest, and that one pays for the difference. */
static MoteShadowLayers add_charged_layers(MoteWorld *world, MoteShadowLayers layers, double texel_bytes) {
    MoteBudget *widest = NULL;
    double paid = layers.count * square(layers.side);
    clear_charges(world);
    for (uint32_t i = 0; i < world->lights->list.count; i++) {
        MoteLight *light = &world->lights->list.items[i];
        if (!mote_light_gives_way(light)) continue;
        MoteBudget *budget = mote_handles_find(&world->budgets, light->budget);
        int side = layers.side;
        light->has_layer = false;
        if (!budget || budget->passed || !take_layer(&layers, light)) continue;
        if (layers.side > side) widest = budget;
        paid += square(light->settings.shadow_resolution);
        budget->shadow_bytes += square(light->settings.shadow_resolution) * texel_bytes;
    }
    if (widest) widest->shadow_bytes += (layers.count * square(layers.side) - paid) * texel_bytes;
    return layers;
}

/* Returns false once it has marked one as exceeded. */
static bool all_can_pay(MoteWorld *world) {
    MOTE_FOR_BUDGETS(world, budget) {
        if (budget->shadow_bytes == 0 || mote_budget_bytes(budget) <= budget->most.bytes) continue;
        mote_budget_exceed(world, budget, MOTE_LIMIT_GPU_MEMORY, (MoteHandle){0});
        return false;
    }
    return true;
}

MoteShadowLayers mote_lights_share_layers(MoteWorld *world, bool has_opacity_maps) {
    MoteShadowLayers own = {0};
    if (!world->lights) return own;
    for (uint32_t i = world->lights->list.count; i > 0; i--) {
        MoteLight *light = &world->lights->list.items[i - 1];
        if (!mote_light_gives_way(light)) take_layer(&own, light);
    }
    double texel_bytes = DEPTH_BYTES + (has_opacity_maps || world->lights->maps.opacity_maps ? OPACITY_MAP_BYTES : 0);
    MoteShadowLayers all = add_charged_layers(world, own, texel_bytes);
    while (!all_can_pay(world)) all = add_charged_layers(world, own, texel_bytes);
    return all;
}

static void note_idle_maps(MoteWorld *world) {
    for (uint32_t i = 0; i < world->lights->list.count; i++) {
        if (world->lights->list.items[i].settings.shadow_resolution) return;
    }
    world->lights->maps_are_idle = true;
    clear_charges(world);
}

void mote_lights_free_idle_maps(MoteWorld *world) {
    if (!world->lights || !world->lights->maps_are_idle) return;
    mote_shadow_maps_free(&world->gpu, &world->lights->maps);
    world->lights->maps_are_idle = false;
}

void mote_light_set(MoteWorld *world, MoteLight *light, const MoteLightSettings *settings) {
    light->settings = *settings;
    note_idle_maps(world);
}

void mote_light_remove(MoteWorld *world, MoteLight *light) {
    mote_world_remove_node(world, light->node);
    const MoteLight *last = &world->lights->list.items[--world->lights->list.count];
    memmove(light, light + 1, (size_t)(last - light) * sizeof *light);
    note_idle_maps(world);
}

void mote_lights_free(MoteWorld *world) {
    if (!world->lights) return;
    mote_shadow_maps_free(&world->gpu, &world->lights->maps);
    MOTE_FREE(world->lights->list);
    free(world->lights);
    world->lights = NULL;
}
