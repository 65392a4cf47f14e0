/* Gives textures their memory. OpenGL 3.3 has no glTexStorage. */
#pragma once

#include <glad/gl.h>

/* These act on the texture that is bound to the active unit, which must be new. Its texels are undefined. Without
 * glTexStorage, they unbind the buffer that pixels are unpacked from. */
void mote_allocate_texture(GLenum format, int width, int height);
void mote_allocate_texture_array(GLenum format, int levels, int width, int height, int layers);
