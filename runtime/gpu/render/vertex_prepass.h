/* Draws listed pages in rounds: see shaders/layout/prepass.glsl. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* Draws MOTE_KERNEL_TRAILS, or MOTE_KERNEL_QUADS of a pipeline that has a vertex prepass. */
MoteStatus mote_render_with_prepass(MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel,
                                    const MoteSlab *slab, MoteDrawRange range);
