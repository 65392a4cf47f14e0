/* The state that draws, clears and blits obey: see host_state.h. Of what is indexed, mote changes only index 0. */
#pragma once

#include "runtime/gpu/gl/host_state.h"

/* Turns off whatever of the host's would change a picture. Until the state guard ends, the caller may then set the
 * depth test, function, mask and clamp, GL_FRAMEBUFFER_SRGB, and the blending of draw buffer 0. It must set those that
 * it needs. */
void mote_raster_prepare(void);

/* A shader with one output leaves the bound framebuffer's other draw buffers undefined, unless they are masked. */
void mote_raster_mask_other_buffers(void);

void mote_raster_set_viewport(int x, int y, int width, int height);

/* Whether clip z runs from 0, and not from -w. It needs `has_clip_control` to be true. */
void mote_raster_set_zero_to_one(bool zero_to_one);
