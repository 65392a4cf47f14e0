/* Data that the CPU sends each frame. It is appended to one of two buffers, which take turns behind a fence.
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
} MoteSlice;

/* The slice lasts at least until the next `mote_stream_tidy`. */
MoteStatus mote_stream_send(MoteGpu *gpu, const void *data, size_t bytes, MoteSlice *slice);

/* Sends it, and binds it as a storage block. */
MoteStatus mote_stream_bind(MoteGpu *gpu, const void *data, size_t bytes, GLuint binding);

/* The same, as a uniform block. */
MoteStatus mote_stream_bind_uniforms(MoteGpu *gpu, const void *data, size_t bytes, GLuint binding);

static inline bool mote_slice_lasts(const MoteGpu *gpu, MoteSlice slice) {
    return slice.buffer && slice.generation - gpu->stream.oldest <= gpu->stream.generation - gpu->stream.oldest;
}

static inline void mote_slice_bind(MoteSlice slice, GLenum target, GLuint binding) {
    mote_bind_block(target, binding, slice.buffer, slice.offset, slice.bytes);
}

/* Ends the slices in buffers that have filled. */
void mote_stream_tidy(MoteGpu *gpu);

/* Call once a frame: it also gives back the room that a burst took, at once if the world is `idle`. */
MoteStatus mote_stream_end_frame(MoteGpu *gpu, bool idle);

void mote_stream_free(MoteGpu *gpu);
