/* The draw call of each thing that particles can be rasterized as. */
#pragma once

#include "runtime/gpu/particles/pipeline.h"

/* Draws every slot of this many pages, with whatever program and view are bound. */
void mote_renderer_draw(MoteGpu *gpu, const MotePipeline *pipeline, uint32_t pages);
