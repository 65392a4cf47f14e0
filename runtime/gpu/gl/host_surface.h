/* Learns what a host's framebuffer holds, so that a world can be drawn into it. */
#pragma once

#include "runtime/gpu/gl/target.h"

typedef enum MoteEncoding { MOTE_ENCODING_AUTO, MOTE_ENCODING_LINEAR, MOTE_ENCODING_SRGB } MoteEncoding;

/* All zeroes is the framebuffer that is bound, and the viewport that is set. */
typedef struct MoteHostFramebuffer {
    bool has_name, has_viewport;
    GLuint name;
    GLint viewport[4];
    GLuint depth_texture; /* its depth attachment, where the host vouches that this is a 2D texture */
    MoteEncoding encoding;
} MoteHostFramebuffer;

/* The attachment that the framebuffer which is bound for drawing puts its colours in. */
GLenum mote_color_attachment(void);

MoteStatus mote_surface_of_host(const MoteHostFramebuffer *host, MoteSurface *surface);
