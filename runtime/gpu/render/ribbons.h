/* Lays a batch's ribbons out as linked control points, and draws them. See shaders/render/strips/ribbon_point.glsl. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* A span is one page of a ribbon, or the control point that the ribbon has at its emitter. */
typedef struct MoteRibbonSpan {
    uint32_t page;
    uint32_t count; /* in a ribbon's first, how many it has; in the others, 0 */
    uint32_t is_head, ribbon_strip;
    float arc_length;
} MoteRibbonSpan;

/* Draws in chunks of whole ribbons. A ribbon that is too long for one chunk is cut. */
MoteStatus mote_render_ribbons(MoteRenderContext *render, MoteGpuBatch *batch, MoteRibbonSpan *spans, uint32_t count);
