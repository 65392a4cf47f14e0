/* The depth buffer and the camera of a world's last draw, kept for the depth collider. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* Copies the depth of a drawing, as it stands. */
MoteStatus mote_depth_keep(MoteRenderContext *render);

/* Binds the surface's own depth, which hides splats, if it is tested. */
void mote_depth_bind_surface(MoteRenderContext *render);

/* Binds what shaders/simulate/physics/depth.glsl reads. */
MoteStatus mote_depth_bind(MoteGpu *gpu);

void mote_depth_free(MoteGpu *gpu);
