/* Draws translucent particles at a share of the picture's size, and then lays them over the surface. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* What is drawn from now on goes to a smaller surface, by the context's `resolution`. That surface has a smaller copy
 * of the depth. If the depth cannot be read, nothing changes. */
MoteStatus mote_render_reduce(MoteRenderContext *render);

/* Lays the smaller surface over the full one, and goes back to that. It does nothing if there is no smaller one. */
MoteStatus mote_render_enlarge(MoteRenderContext *render);

/* Once in each update: frees the smaller surface if no recent draw has used it. */
void mote_reduced_trim(MoteGpu *gpu);
void mote_reduced_free(MoteGpu *gpu);
