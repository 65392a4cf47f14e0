/* The passes that turn a draw list into pixels. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* The context's list must hold at least one page. */
MoteStatus mote_draw_passes_run(MoteRenderContext *render);
