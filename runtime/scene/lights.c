#include "runtime/scene/lights.h"

MoteStatus mote_light_add(MoteWorld *world, MotePlacement placement, const MoteLightSettings *settings,
                          MoteHandle *handle) {
    if (!world->lights) world->lights = calloc(1, sizeof *world->lights);
    MoteLights *lights = world->lights;
    if (!lights) return MOTE_FAIL_MEMORY();
    MOTE_TRY(MOTE_RESERVE(lights->list, lights->list.count + 1));
    MOTE_TRY(mote_world_add_node(world, placement, handle));
    lights->list.items[lights->list.count++] = (MoteLight){*handle, *settings};
    return MOTE_OK;
}

MoteLight *mote_light_find(const MoteWorld *world, MoteHandle handle) {
    for (uint32_t i = 0; world->lights && i < world->lights->list.count; i++) {
        MoteLight *light = &world->lights->list.items[i];
        if (light->node.index == handle.index && light->node.generation == handle.generation) return light;
    }
    return NULL;
}

static void free_idle_maps(MoteWorld *world) {
    for (uint32_t i = 0; i < world->lights->list.count; i++) {
        if (world->lights->list.items[i].settings.shadow_resolution) return;
    }
    mote_shadow_maps_free(&world->gpu, &world->lights->maps);
}

void mote_light_set(MoteWorld *world, MoteLight *light, const MoteLightSettings *settings) {
    light->settings = *settings;
    free_idle_maps(world);
}

void mote_light_remove(MoteWorld *world, MoteLight *light) {
    mote_world_remove_node(world, light->node);
    const MoteLight *last = &world->lights->list.items[--world->lights->list.count];
    memmove(light, light + 1, (size_t)(last - light) * sizeof *light);
    free_idle_maps(world);
}

void mote_lights_free(MoteWorld *world) {
    if (!world->lights) return;
    mote_shadow_maps_free(&world->gpu, &world->lights->maps);
    MOTE_FREE(world->lights->list);
    free(world->lights);
    world->lights = NULL;
}
