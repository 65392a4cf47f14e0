/* The state that draws, clears and blits obey: see host_state.h. */
#pragma once

#include "runtime/gpu/gl/host_state.h"

/* Turns off whatever of the host's would change a picture. Until the state guard ends, the caller may then set the
 * depth test, function and mask, and use the functions below. It must set what it needs.
 *
 * On the fragment back end it may also use OpenGL's own calls for blending, the colour mask and the scissor. It turns
 * the scissor test off and the mask on again afterwards. */
void mote_raster_prepare(void);

/* Leaves the bound framebuffer only its first draw buffer, since a shader with one output would spoil the others. */
void mote_raster_drop_other_buffers(void);

void mote_raster_set_viewport(int x, int y, int width, int height);

void mote_raster_set_blending(bool on);
void mote_raster_set_blend_factors(GLenum source, GLenum destination, GLenum source_alpha, GLenum destination_alpha);
void mote_raster_set_blend_equations(GLenum color, GLenum alpha);

/* The same factors for colour and for alpha. */
static inline void mote_raster_blend_by(GLenum source, GLenum destination) {
    mote_raster_set_blend_factors(source, destination, source, destination);
}

/* Whether what is written to an sRGB buffer is encoded. On OpenGL ES it always is. */
void mote_raster_set_encoding(bool on);

/* It does nothing unless `has_depth_clamp` is true. */
void mote_raster_set_depth_clamp(bool on);

/* Lets the vertex shader say how large a point is, until the state guard ends. */
void mote_raster_size_points(void);

/* Whether clip z runs from 0, and not from -w. It needs `has_clip_control` to be true. */
void mote_raster_set_zero_to_one(bool zero_to_one);
