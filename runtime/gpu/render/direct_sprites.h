/* Draws a run of a specialised emitter's sprites straight from its pages, on the fragment back end. */
#pragma once

#include "runtime/gpu/render/draw_list.h"

/* The run's textures are bound, and what all kernels read. */
MoteStatus mote_direct_sprites_draw(MoteRenderContext *render, const MoteRun *run);
