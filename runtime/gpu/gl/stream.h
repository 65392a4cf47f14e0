/* Data that the CPU sends each frame. It is appended to one of two buffers, which take turns behind a fence.
 * The fragment back end sends its storage in a second stream, of textures.
 *
 * Overwriting one buffer is not safe: NVIDIA's driver (seen in 580) lets glBufferSubData overtake a queued dispatch
 * that reads the buffer, once something else has been bound in its place. */
#pragma once

#include "runtime/gpu/gl/device.h"

/* All zeroes is one that has not been sent. */
typedef struct MoteSlice {
    GLuint buffer;
    uint32_t generation;
    size_t offset, bytes;
    bool is_texture;
} MoteSlice;

/* The slice lasts at least until the next `mote_stream_tidy`. */
MoteStatus mote_stream_send(MoteGpu *gpu, const void *data, size_t bytes, MoteSlice *slice);
MoteStatus mote_stream_send_uniforms(MoteGpu *gpu, const void *data, size_t bytes, MoteSlice *slice);

/* Changes bytes of a buffer that a queued dispatch may still read. */
MoteStatus mote_stream_overwrite(MoteGpu *gpu, const MoteBuffer *buffer, size_t offset, const void *data, size_t bytes);

/* Sends it, and binds it as a storage block. */
MoteStatus mote_stream_bind(MoteGpu *gpu, const void *data, size_t bytes, GLuint binding);

/* The same, as a uniform block. */
MoteStatus mote_stream_bind_uniforms(MoteGpu *gpu, const void *data, size_t bytes, GLuint binding);

static inline bool mote_slice_lasts(const MoteGpu *gpu, MoteSlice slice) {
    const MoteStream *stream = slice.is_texture ? &gpu->texture_stream : &gpu->stream;
    return slice.buffer && slice.generation - stream->oldest <= stream->generation - stream->oldest;
}

void mote_slice_bind(MoteSlice slice, GLuint binding);

static inline void mote_slice_bind_uniforms(MoteSlice slice, GLuint binding) {
    mote_bind_block(GL_UNIFORM_BUFFER, binding, slice.buffer, slice.offset, slice.bytes);
}

/* Ends the slices in buffers that have filled. */
void mote_stream_tidy(MoteGpu *gpu);

/* Call once a frame: it also gives back the room that a burst took, at once if the world is `idle`. */
MoteStatus mote_stream_end_frame(MoteGpu *gpu, bool idle);

void mote_stream_free(MoteGpu *gpu);
