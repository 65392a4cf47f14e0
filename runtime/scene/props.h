/* Props are opaque shapes on nodes. They are drawn before the particles. */
#pragma once

#include "runtime/gpu/render/props.h"
#include "runtime/scene/view/lighting.h"

/* Each has one of the world's nodes to itself, and goes by that node's handle. */
typedef struct MoteProp {
    MoteHandle node;
    bool hidden;
    MotePropShape prop_shape; /* a draw sets its frame */
} MoteProp;

/* GL. The first one compiles the program. */
MoteStatus mote_prop_add(MoteWorld *world, MotePlacement placement, const MotePropShape *prop_shape,
                         MoteHandle *handle);

/* Null if there is none. It may move when another is added or removed. */
MoteProp *mote_prop_find(const MoteWorld *world, MoteHandle handle);
void mote_prop_remove(MoteWorld *world, MoteProp *prop);

/* Whether the world, or an effect that has an instance, has a depth collider. */
bool mote_world_reads_depth(const MoteWorld *world);

/* A bit for each group that has a depth collider. The world's own colliders count for the group "world". */
uint64_t mote_groups_that_read_depth(const MoteWorld *world);

bool mote_props_any(const MoteWorld *world);
MoteStatus mote_props_draw(MoteWorld *world, MoteRenderContext *render);
MoteCast mote_props_cast;

/* It leaves their nodes to the world. */
void mote_props_free(MoteWorld *world);
