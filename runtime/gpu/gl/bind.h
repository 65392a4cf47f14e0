/* Binds GL objects, and notes what the host had bound: see host_state.h. */
#pragma once

#include <stddef.h>

#include "runtime/gpu/gl/host_state.h"

/* Not for GL_ELEMENT_ARRAY_BUFFER, which belongs to the vertex array. */
void mote_bind_buffer(GLenum target, GLuint buffer);

/* As a storage or a uniform block. With no `bytes`, all of it. */
void mote_bind_block(GLenum target, GLuint binding, GLuint buffer, size_t offset, size_t bytes);

/* It leaves that unit active, and takes any sampler of the host's off it. */
void mote_bind_texture(GLuint unit, GLenum target, GLuint texture);

/* Empties each of mote's units of the textures that mote has not bound there. */
enum { MOTE_TEXTURE_UNITS = 32 };
void mote_unbind_hosts_textures(void);

/* Its first level, to be written. */
void mote_bind_image(GLuint unit, GLuint texture, GLenum format);

void mote_bind_program(GLuint program);
void mote_bind_vertex_array(GLuint vertex_array);
void mote_bind_framebuffer(GLenum target, GLuint framebuffer);
