/* A world's lights. lighting.h puts them to use in a draw. */
#pragma once

#include "runtime/gpu/render/shadow_maps.h"
#include "runtime/scene/world.h"

typedef enum MoteLightKind {
    MOTE_LIGHT_AMBIENT,
    MOTE_LIGHT_DIRECTIONAL,
    MOTE_LIGHT_POINT,
    MOTE_LIGHT_SPOT
} MoteLightKind;

/* See docs/light.md. A kind ignores the fields that it does not have. */
typedef struct MoteLightSettings {
    MoteLightKind kind;
    bool hidden;
    vec3 color, ground_color; /* sRGB */
    double direction[3];      /* in its node's frame */
    float intensity, range, angle, softness;
    float shadow_distance;
    int shadow_resolution; /* 0 for no shadows */
} MoteLightSettings;

/* Each has one of the world's nodes to itself, and goes by that node's handle. */
typedef struct MoteLight {
    MoteHandle node;
    MoteLightSettings settings;
    MoteHandle budget; /* of the mod that it is for. Such a light takes only the room that the others leave */
    bool has_layer;    /* of the shadow maps, in the latest draw */
} MoteLight;

static inline bool mote_light_gives_way(const MoteLight *light) { return light->budget.generation != 0; }

/* A reload makes its lights before it ends the old ones, so the list has no limit. A draw takes the newest that fit. */
struct MoteLights {
    MOTE_ARRAY(MoteLight) list; /* oldest first */
    MoteShadowMaps maps;
    bool maps_are_idle; /* the last shadow has gone, and they are still to be freed */
};

MoteStatus mote_light_add(MoteWorld *world, MotePlacement placement, const MoteLightSettings *settings,
                          MoteHandle *handle);

/* Null if there is none. It may move when another is added or removed. */
MoteLight *mote_light_find(const MoteWorld *world, MoteHandle handle);

void mote_light_set(MoteWorld *world, MoteLight *light, const MoteLightSettings *settings);
void mote_light_remove(MoteWorld *world, MoteLight *light);

/* GL. */
void mote_lights_free_idle_maps(MoteWorld *world);

/* The size of the shadow maps. Hidden lights have layers too, so that one which blinks allocates nothing. */
typedef struct MoteShadowLayers {
    int count, side;
} MoteShadowLayers;

/* Gives layers to the lights that have shadows, and charges each budget for what its lights add to the maps. The lights
 * of a budget that cannot pay get none. */
MoteShadowLayers mote_lights_share_layers(MoteWorld *world, bool has_opacity_maps);

/* GL. It leaves their nodes to the world. */
void mote_lights_free(MoteWorld *world);
