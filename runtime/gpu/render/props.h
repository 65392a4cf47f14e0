/* Draws opaque, matt solids, whose vertices shaders/render/prop.vert makes up or reads from the arena. */
#pragma once

#include "runtime/gpu/render/render_context.h"
#include "shaders/layout/prop.glsl"

typedef struct MoteSolid {
    struct Solid uniforms;
    uint32_t counts[2]; /* a mesh's triangles, or a height map's samples along X and Z */
} MoteSolid;

void mote_solid_paint(MoteSolid *solid, const float srgb[3]);

/* Keeps `*program` if it is already set. It serves every shape and every surface. */
MoteStatus mote_solids_compile(MoteGpu *gpu, MoteProgram **program);

/* The arena and the lighting must be bound. One that `casts` a shadow is not shaded. */
MoteStatus mote_solid_draw(MoteDrawing *drawing, const MoteProgram *program, const MoteSolid *solid, bool casts);
