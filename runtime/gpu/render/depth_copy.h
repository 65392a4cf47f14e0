/* The depth buffer and the camera of a world's last draw, kept for the depth collider. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* Copies the depth of a drawing, as it stands. `*copy` becomes null if there is none that can be copied. */
MoteStatus mote_depth_keep(MoteRenderContext *render, MoteDepthCopy **copy);
GLuint mote_depth_texture(const MoteDepthCopy *kept);

/* Binds a texture of depths, which may be a host's, to UNIT_DEPTH. */
void mote_depth_bind_texture(MoteRenderContext *render, GLuint texture);

/* The depth collider then finds nothing in a copy, which may be null, until it is made again. */
void mote_depth_forget_view(MoteDepthCopy *kept);

/* Binds what shaders/simulate/physics/depth.glsl reads. */
MoteStatus mote_depth_bind(MoteGpu *gpu);

/* The later copy of a world's depth goes with its first. */
void mote_depth_free(MoteGpu *gpu, MoteDepthCopy **copy);
