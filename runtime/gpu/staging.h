/* Draws listed pages in rounds: see shaders/stage_layout.glsl. */
#pragma once

#include "runtime/gpu/drawing.h"

/* For MOTE_KERNEL_TRAILS, or MOTE_KERNEL_QUADS of a kit that stages those. */
MoteStatus mote_drawing_staged(MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel, const MoteSlab *slab,
                               MoteListing listing);
