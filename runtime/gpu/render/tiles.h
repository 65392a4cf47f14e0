/* Blends quads in a kernel, tile by tile, on a GPU that has far more cores than raster units. The picture is the
 * rasterizer's but for rounding. The list's order and what it has staged must be bound. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* Whether this draw does so. A small surface has too few tiles to keep the GPU busy. */
bool mote_render_takes_tiles(const MoteRenderContext *render);

/* Finds the pixels that each of up to `quads` may touch. `work` is as in shaders/render/tiles/bound.comp. */
MoteStatus mote_tiles_bound(MoteRenderContext *render, uint32_t quads, MoteWork work);

/* Runs the program that is bound, which is one of shaders/render/tiles/blend.comp. */
void mote_tiles_blend(MoteRenderContext *render);
