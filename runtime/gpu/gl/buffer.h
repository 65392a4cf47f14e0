/* Storage for shaders, and other GL buffers, counted against their world's memory. A call that fails leaves its buffer
 * as it was. Offsets are multiples of 16, and a write may fill out its last 16 bytes. */
#pragma once

#include "runtime/gpu/gl/device.h"

/* Rounds up to where the next range of a buffer may start. GL lets no driver ask for more. */
static inline size_t mote_aligned_bytes(size_t bytes) { return (bytes + 255) / 256 * 256; }

/* Replaces the storage with exactly `bytes`, of undefined contents. */
MoteStatus mote_buffer_allocate(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes, GLenum usage);

/* The same for a GL buffer on either back end, such as a uniform block. Indices are for the bound vertex array. */
MoteStatus mote_buffer_allocate_object(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes, GLenum usage);
MoteStatus mote_buffer_allocate_indices(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes);

/* The same for a texture of floats, which the fragment back end blends into. */
MoteStatus mote_buffer_allocate_floats(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes);

/* Keeps what fits of the contents, and zeroes the rest. */
MoteStatus mote_buffer_resize(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes);

/* For what is written anew at each use: it grows with some to spare, and shrinks once it is far too large. */
MoteStatus mote_buffer_fit(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes);

/* Its contents are undefined. */
MoteStatus mote_scratch_need(MoteGpu *gpu, MoteScratch *scratch, size_t bytes);

/* Once a frame: frees one that is far larger than the last few have needed. */
void mote_scratch_trim(MoteGpu *gpu, MoteScratch *scratch);

/* Only for bytes that nothing has read yet: see stream.h. */
void mote_buffer_write(const MoteBuffer *buffer, size_t offset, const void *data, size_t bytes);
void mote_buffer_copy(const MoteBuffer *from, size_t from_offset, const MoteBuffer *to, size_t to_offset, size_t bytes);
void mote_buffer_zero(const MoteBuffer *buffer, size_t offset, size_t bytes);

/* Waits for the GPU to finish writing it. */

/* Gives false, and zeroes, if the GPU has been reset. */
bool mote_buffer_read(const MoteBuffer *buffer, size_t offset, void *data, size_t bytes);

/* It waits for the GPU. A buffer with no storage gives null. Unmap what it gives, whatever the result. */
MoteStatus mote_buffer_map(const MoteBuffer *buffer, bool writes, void **data);
void mote_buffer_unmap(const MoteBuffer *buffer, bool has_written, void *data);

/* As storage. With no `bytes`, all of it. */
void mote_buffer_bind_range(const MoteBuffer *buffer, GLuint binding, size_t offset, size_t bytes);

static inline void mote_buffer_bind(const MoteBuffer *buffer, GLuint binding) {
    mote_buffer_bind_range(buffer, binding, 0, 0);
}

/* It needs no context. Outside one, the buffer waits for `mote_gpu_delete_freed_buffers`. */
void mote_buffer_free(MoteGpu *gpu, MoteBuffer *buffer);
void mote_buffer_delete(const MoteBuffer *buffer);
