/* Draws the particles that have blend = "distort". They add up their shifts on a surface of their own, and one copy of
 * the picture is then shifted by the sum. See shaders/render/materials/distortion.glsl. */
#pragma once

#include "runtime/gpu/render/render_context.h"

/* Copies the picture. What is drawn from now on goes to the surface of shifts. It does nothing if that is so already.
 */
MoteStatus mote_render_begin_hazes(MoteRenderContext *render);

/* Goes back to the picture's own surface, and shifts it. It does nothing if no hazes were begun. */
MoteStatus mote_render_end_hazes(MoteRenderContext *render);

/* Once in each update: frees the copy and the surface of shifts if no recent draw has used them. */
void mote_haze_surfaces_trim(MoteGpu *gpu);
void mote_haze_surfaces_free(MoteGpu *gpu);
