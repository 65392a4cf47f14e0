/* Draws the entries of a draw order: it puts their pages in the draw list, or splats them from their slabs. */
#pragma once

#include "runtime/gpu/render/render_context.h"
#include "runtime/scene/view/draw_order.h"

/* Draws `count` entries from `first` on. */
MoteStatus mote_entries_draw(MoteWorld *world, MoteRenderContext *render, const MoteDrawOrder *order, uint32_t first,
                             uint32_t count);
