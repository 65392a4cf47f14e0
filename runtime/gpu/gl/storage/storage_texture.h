/* The fragment back end's storage: a texture with four words in each texel, row after row, and a framebuffer of its
 * own. buffer.h calls these. An offset is a whole number of texels, and a length is rounded up to one, except in a
 * read. */
#pragma once

#include "runtime/gpu/gl/device.h"

/* The memory that one takes, in whole rows. */
size_t mote_storage_bytes(size_t bytes);

uint32_t mote_storage_rows(const MoteBuffer *buffer);

/* The length to give a side of a texture that needs this many texels. A software driver compiles a program again for
 * each mix of sides that are and are not powers of two, so there none is. */
int mote_storage_side(int texels);

/* `format` is GL_RGBA32UI, or GL_RGBA32F for one that is blended into. */
MoteBuffer mote_storage_create(size_t bytes, GLenum format);
void mote_storage_delete(const MoteBuffer *buffer);

void mote_storage_write(const MoteBuffer *buffer, size_t offset, const void *data, size_t bytes);
void mote_storage_copy(const MoteBuffer *from, size_t from_offset, const MoteBuffer *to, size_t to_offset,
                       size_t bytes);
void mote_storage_zero(const MoteBuffer *buffer, size_t offset, size_t bytes);

/* It waits for the GPU. */
void mote_storage_read(const MoteBuffer *buffer, size_t offset, void *data, size_t bytes);

/* Copies its first bytes to a buffer that is no texture, and does not wait. */
void mote_storage_pack(const MoteBuffer *from, const MoteBuffer *to, size_t to_offset, size_t bytes);

/* Sets the state in which a pass draws into a framebuffer of storage, with no blending. */
void mote_storage_draw_into(GLuint framebuffer, uint32_t width, uint32_t height);

/* Whether that has been done since this was last called, so that a draw must return to its surface. */
bool mote_storage_was_drawn_into(void);
