/* Draws listed pages in rounds: see shaders/layout/prepass.glsl. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* For MOTE_KERNEL_TRAILS, or MOTE_KERNEL_QUADS of a kit that stages those. */
MoteStatus mote_drawing_staged(MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel, const MoteSlab *slab,
                               MoteListing listing);
