/* The forces and colliders that a world has added, which act on all of its stored particles. */
#pragma once

#include "runtime/scene/world.h"

typedef struct Surrounding Surrounding;

#include "shaders/layout/world_physics.glsl"

typedef enum MoteSort { MOTE_FORCE, MOTE_COLLIDER, MOTE_SORT_COUNT } MoteSort;

typedef struct MoteSurrounding {
    MoteNode node; /* the frame that it sits in */
    vec4 values[SURROUNDING_VALUES];
    MoteSort sort;
    bool reads_depth;
} MoteSurrounding;

/* `parent` may be null. The caller fills in its values. */
MoteStatus mote_surroundings_add(MoteWorld *world, MoteSort sort, bool reads_depth, MoteNode *parent,
                                 MoteHandle *handle);

/* Null for a stale handle. */
MoteSurrounding *mote_surroundings_find(const MoteWorld *world, MoteHandle handle);
void mote_surroundings_remove(MoteWorld *world, MoteHandle handle);

bool mote_surroundings_any(const MoteWorld *world);

/* Moves their clock, which started with the first of them, for an update that covers this share of the nodes' paths. */
void mote_surroundings_advance(MoteWorld *world, double seconds, double path_from, double path_to);

/* GL. Binds them for a step that covers this share of the nodes' paths. */
MoteStatus mote_surroundings_bind(MoteWorld *world, double path_from, double path_to);

void mote_surroundings_free(MoteWorld *world);
