/* Lays a batch's ribbons out as linked control points, and draws them. See shaders/render/strips/ribbon_point.glsl. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* A page of a ribbon, or the control point that it has at its emitter. */
typedef struct MoteRibbonSpan {
    uint32_t page;
    uint32_t count; /* in a ribbon's first, how many it has; in the others, 0 */
    uint32_t is_head, ribbon_strip;
    float arc_length;
} MoteRibbonSpan;

/* It draws in rounds of whole ribbons, and cuts one that is too long for a round. */
MoteStatus mote_render_ribbons(MoteRenderContext *render, MoteGpuBatch *batch, MoteRibbonSpan *spans, uint32_t count);
