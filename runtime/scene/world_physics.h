/* The forces and colliders that a world has added, which act on all of its stored particles. */
#pragma once

#include "runtime/scene/world.h"

typedef struct Surrounding Surrounding;

#include "shaders/layout/world_physics.glsl"

typedef enum MotePhysicsCategory { MOTE_FORCE, MOTE_COLLIDER, MOTE_PHYSICS_CATEGORY_COUNT } MotePhysicsCategory;

typedef struct MoteSurrounding {
    MoteNode node; /* the frame that it sits in */
    vec4 values[RECORD_VECTORS];
    MotePhysicsCategory category;
    bool reads_depth;
    bool gives_way; /* it acts only if the others leave room, as a mod's does */
} MoteSurrounding;

/* `parent` may be null. The caller fills in its values. */
MoteStatus mote_world_physics_add(MoteWorld *world, MotePhysicsCategory category, bool reads_depth, MoteNode *parent,
                                  MoteHandle *handle);

/* Null for a stale handle. */
MoteSurrounding *mote_world_physics_find(const MoteWorld *world, MoteHandle handle);
void mote_world_physics_remove(MoteWorld *world, MoteHandle handle);

uint32_t mote_world_physics_count(const MoteWorld *world);
bool mote_world_physics_any(const MoteWorld *world);
bool mote_world_has_colliders(const MoteWorld *world);

/* Moves their clock, which started with the first of them, for an update that covers this share of the nodes' paths. */
void mote_world_physics_advance(MoteWorld *world, double seconds, double path_from, double path_to);

/* GL. Binds them for a step that covers this share of the nodes' paths. */
MoteStatus mote_world_physics_bind(MoteWorld *world, double path_from, double path_to);

void mote_world_physics_free(MoteWorld *world);
