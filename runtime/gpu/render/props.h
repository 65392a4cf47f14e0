/* Draws props, whose vertices shaders/render/prop.vert computes or reads from the asset buffer. */
#pragma once

#include "runtime/gpu/render/render_context.h"
#include "shaders/layout/prop.glsl"

typedef struct MotePropShape {
    struct PropUniforms uniforms;
    uint32_t counts[2]; /* a mesh's triangles, or a height map's samples along X and Z */
} MotePropShape;

void mote_prop_shape_set_color(MotePropShape *prop_shape, const float srgb[3]);

/* Keeps `*program` if it is already set. It serves every shape and every surface. */
MoteStatus mote_prop_shapes_compile(MoteGpu *gpu, MoteProgram **program);

/* The asset buffer and the lighting must be bound. With `casts`, the prop is drawn into a shadow map, and is not
 * shaded. */
MoteStatus mote_prop_shape_draw(MoteRenderContext *render, const MoteProgram *program, const MotePropShape *prop_shape,
                                bool casts);
