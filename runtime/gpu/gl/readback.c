#include "runtime/gpu/gl/readback.h"

#include "runtime/gpu/gl/bind.h"
#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/reset.h"
#include "runtime/gpu/gl/storage/storage_texture.h"

enum { SMALLEST_BYTES = 1024 };

static void forget_fence(MoteReadback *readback) {
    if (readback->fence) glDeleteSync(readback->fence);
    readback->fence = NULL;
}

MoteStatus mote_readback_begin(MoteGpu *gpu, MoteReadback *readback, uint32_t words) {
    forget_fence(readback);
    readback->words.count = 0;
    MOTE_TRY(MOTE_RESERVE(readback->words, words));
    size_t bytes = words * sizeof(uint32_t);
    size_t roomy = MOTE_MAX(mote_aligned_bytes(2 * bytes), (size_t)SMALLEST_BYTES);
    if (!readback->buffer.name || bytes > readback->buffer.bytes || (words == 0 && readback->buffer.bytes > roomy)) {
        MOTE_TRY(mote_buffer_allocate(gpu, &readback->buffer, roomy, GL_STREAM_READ));
    }
    if (readback->buffer.framebuffer && readback->pixels.bytes != readback->buffer.bytes)
        MOTE_TRY(mote_buffer_allocate_object(gpu, &readback->pixels, readback->buffer.bytes, GL_STREAM_READ));
    readback->words.count = words;
    return MOTE_OK;
}

static bool read_words(MoteReadback *readback, uint32_t words) {
    const MoteBuffer *buffer = readback->pixels.name ? &readback->pixels : &readback->buffer;
    return mote_buffer_read(buffer, 0, readback->words.items, words * sizeof(uint32_t));
}

/* Chromium warns of a second write to a buffer that is for reading, unless that has been given new storage. */
static void pack(MoteReadback *readback) {
    if (mote_state_guard_features()->is_es) {
        mote_bind_buffer(GL_COPY_WRITE_BUFFER, readback->pixels.name);
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)readback->pixels.bytes, NULL, GL_STREAM_READ);
    }
    mote_storage_pack(&readback->buffer, &readback->pixels, 0, readback->words.count * sizeof(uint32_t));
}

void mote_readback_send(MoteReadback *readback) {
    if (readback->pixels.name) pack(readback);
    readback->fence = mote_fence_insert();
    if (!readback->fence) readback->words.count = 0;
    glFlush();
}

bool mote_readback_arrived(MoteReadback *readback, bool wait) {
    if (readback->fence) {
        if (!mote_fence_passed(readback->fence, wait) && !wait) return false;
        forget_fence(readback);
        if (!read_words(readback, readback->words.count)) readback->words.count = 0;
    }
    return readback->words.count > 0;
}

const void *mote_readback_take(MoteReadback *readback, uint32_t words) {
    if (readback->fence) mote_fence_passed(readback->fence, true);
    forget_fence(readback);
    read_words(readback, words);
    return readback->words.items;
}

void mote_readback_free(MoteGpu *gpu, MoteReadback *readback) {
    forget_fence(readback);
    mote_buffer_free(gpu, &readback->buffer);
    mote_buffer_free(gpu, &readback->pixels);
    MOTE_FREE(readback->words);
}
