/* Draws listed pages in rounds: see shaders/layout/prepass.glsl. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* For MOTE_KERNEL_TRAILS, or MOTE_KERNEL_QUADS of a pipeline that stages those. */
MoteStatus mote_render_with_prepass(MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel,
                                    const MoteSlab *slab, MoteDrawRange range);
