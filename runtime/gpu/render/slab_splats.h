/* Draws a specialised additive emitter straight from its slabs or its runs. Added light needs no order, so nothing is
 * listed or staged. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* A row whose scale is 0 is left out. */
MoteStatus mote_render_splat_slabs(MoteRenderContext *render, MoteGpuBatch *batch);

/* False if a whole slab could be too much for one dispatch. Its pages must then be staged. */
bool mote_render_can_splat_slabs(const MotePipeline *pipeline);
