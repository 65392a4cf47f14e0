#include "runtime/gpu/gl/stream.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/reset.h"
#include "runtime/gpu/gl/timer.h"

/* A new buffer holds FRAMES_PER_BUFFER frames, within these bounds, and what is being sent besides. One is kept while
 * it is from half to SLACK times that, since a driver can take milliseconds to make another. */
enum { SMALLEST_BUFFER = 1 << 18, LARGEST_MARGIN = 1 << 24, FRAMES_PER_BUFFER = 6, SLACK = 4 };

static size_t margin_bytes(const MoteStream *stream) {
    return MOTE_MIN(stream->demand * FRAMES_PER_BUFFER, (size_t)LARGEST_MARGIN);
}

/* The two streams of the fragment back end together take what one does. */
static size_t smallest_bytes(const MoteGpu *gpu) {
    return mote_gpu_has_compute(gpu) ? SMALLEST_BUFFER : SMALLEST_BUFFER / 2;
}

static size_t wanted_bytes(const MoteGpu *gpu, const MoteStream *stream, size_t needed) {
    return MOTE_MAX(needed + margin_bytes(stream), smallest_bytes(gpu));
}

static void forget_fence(MoteStream *stream) {
    if (stream->spare_fence) glDeleteSync(stream->spare_fence);
    stream->spare_fence = NULL;
}

static MoteStatus renew_spare(MoteGpu *gpu, MoteStream *stream, size_t bytes) {
    MOTE_TRY((stream->holds_textures ? mote_buffer_allocate : mote_buffer_allocate_object)(gpu, &stream->spare, bytes,
                                                                                           GL_DYNAMIC_DRAW));
    forget_fence(stream);
    return MOTE_OK;
}

static MoteStatus take_spare(MoteGpu *gpu, MoteStream *stream, size_t needed) {
    size_t wanted = wanted_bytes(gpu, stream, needed);
    MOTE_TRY(MOTE_RESERVE(stream->filled, stream->filled.count + 1));
    if (stream->spare.bytes < MOTE_MAX(needed, wanted / 2)) MOTE_TRY(renew_spare(gpu, stream, wanted));
    if (stream->spare_fence && !mote_fence_passed(stream->spare_fence, true)) return mote_reset_status(&gpu->context);
    forget_fence(stream);
    stream->filled.items[stream->filled.count++] = stream->buffer;
    stream->buffer = stream->spare;
    stream->spare = (MoteBuffer){0};
    stream->used = 0;
    stream->generation++;
    return MOTE_OK;
}

static MoteStatus send(MoteGpu *gpu, MoteStream *stream, const void *data, size_t bytes, MoteSlice *slice) {
    mote_timer_notice_work(gpu);
    size_t room = mote_aligned_bytes(bytes);
    if (stream->used + room > stream->buffer.bytes) MOTE_TRY(take_spare(gpu, stream, room));
    *slice = (MoteSlice){stream->buffer.name, stream->generation, stream->used, bytes, stream->holds_textures};
    mote_buffer_write(&stream->buffer, stream->used, data, bytes);
    stream->used += room;
    stream->this_frame += room;
    return MOTE_OK;
}

MoteStatus mote_stream_send(MoteGpu *gpu, const void *data, size_t bytes, MoteSlice *slice) {
    return send(gpu, mote_gpu_has_compute(gpu) ? &gpu->stream : &gpu->texture_stream, data, bytes, slice);
}

MoteStatus mote_stream_send_uniforms(MoteGpu *gpu, const void *data, size_t bytes, MoteSlice *slice) {
    return send(gpu, &gpu->stream, data, bytes, slice);
}

MoteStatus mote_stream_bind(MoteGpu *gpu, const void *data, size_t bytes, GLuint binding) {
    MoteSlice slice;
    MOTE_TRY(mote_stream_send(gpu, data, bytes, &slice));
    mote_slice_bind(slice, binding);
    return MOTE_OK;
}

MoteStatus mote_stream_bind_uniforms(MoteGpu *gpu, const void *data, size_t bytes, GLuint binding) {
    MoteSlice slice;
    MOTE_TRY(mote_stream_send_uniforms(gpu, data, bytes, &slice));
    mote_slice_bind_uniforms(slice, binding);
    return MOTE_OK;
}

void mote_slice_bind(MoteSlice slice, GLuint binding) {
    mote_buffer_bind_range(&(MoteBuffer){.name = slice.buffer}, binding, slice.offset, slice.bytes);
}

/* A driver keeps a texture's uploads in order with the draws. */
MoteStatus mote_stream_overwrite(MoteGpu *gpu, const MoteBuffer *buffer, size_t offset, const void *data,
                                 size_t bytes) {
    if (buffer->framebuffer) {
        mote_buffer_write(buffer, offset, data, bytes);
        return MOTE_OK;
    }
    MoteSlice slice;
    MOTE_TRY(send(gpu, &gpu->stream, data, bytes, &slice));
    mote_buffer_copy(&(MoteBuffer){.name = slice.buffer}, slice.offset, buffer, offset, bytes);
    return MOTE_OK;
}

static void tidy(MoteGpu *gpu, MoteStream *stream) {
    if (stream->filled.count == 0) return;
    stream->spare = stream->filled.items[--stream->filled.count];
    if (!stream->holds_textures) stream->spare_fence = mote_fence_insert();
    while (stream->filled.count) mote_buffer_free(gpu, &stream->filled.items[--stream->filled.count]);
    stream->oldest = stream->generation;
}

void mote_stream_tidy(MoteGpu *gpu) {
    tidy(gpu, &gpu->stream);
    tidy(gpu, &gpu->texture_stream);
}

static bool is_wrong_size(const MoteGpu *gpu, const MoteStream *stream, const MoteBuffer *buffer) {
    size_t most = MOTE_MAX(SLACK * margin_bytes(stream), smallest_bytes(gpu));
    return !buffer->name || buffer->bytes > most;
}

static MoteStatus end_frame(MoteGpu *gpu, MoteStream *stream, bool idle) {
    stream->demand = idle ? 0 : (stream->demand * (FRAMES_PER_BUFFER - 1) + stream->this_frame) / FRAMES_PER_BUFFER;
    stream->this_frame = 0;
    tidy(gpu, stream);
    if (is_wrong_size(gpu, stream, &stream->buffer)) {
        MOTE_TRY(renew_spare(gpu, stream, wanted_bytes(gpu, stream, 0)));
        MOTE_TRY(take_spare(gpu, stream, 0));
        tidy(gpu, stream);
    }
    return is_wrong_size(gpu, stream, &stream->spare) ? renew_spare(gpu, stream, wanted_bytes(gpu, stream, 0))
                                                      : MOTE_OK;
}

MoteStatus mote_stream_end_frame(MoteGpu *gpu, bool idle) {
    MOTE_TRY(end_frame(gpu, &gpu->stream, idle));
    return mote_gpu_has_compute(gpu) ? MOTE_OK : end_frame(gpu, &gpu->texture_stream, idle);
}

static void free_stream(MoteGpu *gpu, MoteStream *stream) {
    tidy(gpu, stream);
    forget_fence(stream);
    mote_buffer_free(gpu, &stream->buffer);
    mote_buffer_free(gpu, &stream->spare);
    MOTE_FREE(stream->filled);
}

void mote_stream_free(MoteGpu *gpu) {
    free_stream(gpu, &gpu->stream);
    free_stream(gpu, &gpu->texture_stream);
}
