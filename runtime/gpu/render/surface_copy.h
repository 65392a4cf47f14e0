/* Copies the colours or the depths of a surface. */
#pragma once

#include "runtime/gpu/gl/target.h"

/* A texture of the surface's size, and the framebuffer that it is attached to. */
typedef struct MoteCopyTarget {
    GLuint framebuffer, texture;
    GLenum format;
} MoteCopyTarget;

/* The surface must be bound for drawing, and is so again afterwards. Depths, and multisampled colours, are copied only
 * to an equal format. */
void mote_surface_copy_colors(const MoteSurface *surface, MoteCopyTarget to);

/* Where a host's viewport reaches past its framebuffer, the copy gets `far_depth`. */
void mote_surface_copy_depths(const MoteSurface *surface, MoteCopyTarget to, float far_depth);
