/* Draws a batch's particles in the order of their depth or age. Those that tie keep the order of the pages given. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* Each slab is sorted apart. The list must have room for as many pages again. */
MoteStatus mote_render_sorted(MoteRenderContext *render, MoteGpuBatch *batch, uint32_t *pages, uint32_t count);
MoteStatus mote_render_sorted_runs(MoteRenderContext *render, MoteGpuBatch *batch);
