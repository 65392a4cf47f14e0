/* Lays a batch's ribbons out as linked knots, and draws them. See shaders/render/strips/ribbon_point.glsl. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* A page of a ribbon, or the knot that it has at its emitter. */
typedef struct MoteReach {
    uint32_t page;
    uint32_t count; /* in a ribbon's first, how many it has; in the others, 0 */
    uint32_t is_head, strand;
    float mileage;
} MoteReach;

/* It draws in rounds of whole ribbons, and cuts one that is too long for a round. */
MoteStatus mote_drawing_ribbons(MoteDrawing *drawing, MoteBatch *batch, MoteReach *reaches, uint32_t count);
