#include "runtime/gpu/gl/buffer.h"

#include <string.h>

#include "runtime/gpu/gl/reset.h"

enum { CHECKED_BYTES = 1 << 25, KEPT_BYTES = 1 << 16, PATIENT_FRAMES = 8 };

MoteStatus mote_buffer_allocate(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes, GLenum usage) {
    if (bytes > buffer->bytes) MOTE_TRY(mote_gpu_afford(gpu, (double)bytes));
    /* So that freeing never fails. */
    MOTE_TRY(MOTE_RESERVE(gpu->freed_buffers, (size_t)gpu->freed_buffers.count + gpu->objects + 1));
    /* Asking for errors stalls a threaded driver, so a small buffer is assumed to have got its memory. */
    bool checked = bytes >= CHECKED_BYTES;
    if (checked) mote_state_guard_set_errors_aside();
    MoteBuffer made = {.bytes = bytes};
    glGenBuffers(1, &made.name);
    mote_bind_buffer(GL_COPY_WRITE_BUFFER, made.name);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, NULL, usage);
    gpu->bytes += bytes;
    gpu->objects++;

    MoteStatus status = checked ? mote_gpu_check_allocation(bytes) : MOTE_OK;
    mote_buffer_free(gpu, status == MOTE_OK ? buffer : &made);
    if (status == MOTE_OK) *buffer = made;
    return status;
}

MoteStatus mote_buffer_resize(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes) {
    MoteBuffer resized = {0};
    MOTE_TRY(mote_buffer_allocate(gpu, &resized, bytes, GL_DYNAMIC_COPY));
    size_t kept = MOTE_MIN(bytes, buffer->bytes);
    mote_buffer_copy(buffer, 0, &resized, 0, kept);
    mote_buffer_zero(&resized, kept, bytes - kept);
    mote_buffer_free(gpu, buffer);
    *buffer = resized;
    return MOTE_OK;
}

MoteStatus mote_buffer_fit(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes) {
    if (bytes <= buffer->bytes && buffer->bytes <= MOTE_MAX(4 * bytes, (size_t)KEPT_BYTES)) return MOTE_OK;
    return mote_buffer_allocate(gpu, buffer, MOTE_MIN(bytes + bytes / 2, gpu->context.block_bytes), GL_DYNAMIC_COPY);
}

MoteStatus mote_scratch_need(MoteGpu *gpu, MoteScratch *scratch, size_t bytes) {
    scratch->needed = MOTE_MAX(scratch->needed, bytes);
    return bytes <= scratch->buffer.bytes ? MOTE_OK : mote_buffer_fit(gpu, &scratch->buffer, bytes);
}

void mote_scratch_trim(MoteGpu *gpu, MoteScratch *scratch) {
    scratch->slack = scratch->buffer.bytes > 4 * scratch->needed ? scratch->slack + 1 : 0;
    if (scratch->slack > PATIENT_FRAMES) mote_buffer_free(gpu, &scratch->buffer);
    scratch->needed = 0;
}

void mote_buffer_write(const MoteBuffer *buffer, size_t offset, const void *data, size_t bytes) {
    if (bytes == 0) return;
    mote_bind_buffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

void mote_buffer_copy(const MoteBuffer *from, size_t from_offset, const MoteBuffer *to, size_t to_offset,
                      size_t bytes) {
    if (bytes == 0) return;
    mote_bind_buffer(GL_COPY_READ_BUFFER, from->name);
    mote_bind_buffer(GL_COPY_WRITE_BUFFER, to->name);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset, (GLintptr)to_offset,
                        (GLsizeiptr)bytes);
}

void mote_buffer_zero(const MoteBuffer *buffer, size_t offset, size_t bytes) {
    if (bytes == 0) return;
    mote_bind_buffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, (GLintptr)offset, (GLsizeiptr)bytes, GL_RED_INTEGER,
                         GL_UNSIGNED_INT, NULL);
}

bool mote_buffer_read(const MoteBuffer *buffer, size_t offset, void *data, size_t bytes) {
    mote_bind_buffer(GL_COPY_READ_BUFFER, buffer->name);
    glGetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
    if (mote_reset_check()) return true;
    if (bytes) memset(data, 0, bytes);
    return false;
}

MoteStatus mote_buffer_map(const MoteBuffer *buffer, bool writes, void **data) {
    *data = NULL;
    if (buffer->bytes == 0) return MOTE_OK;
    mote_bind_buffer(GL_COPY_READ_BUFFER, buffer->name);
    *data = glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)buffer->bytes,
                             writes ? GL_MAP_WRITE_BIT : GL_MAP_READ_BIT);
    if (!mote_reset_check()) {
        *data = NULL;
        return mote_reset_status(mote_context_entered());
    }
    return *data ? MOTE_OK : MOTE_FAIL_MEMORY();
}

void mote_buffer_unmap(const MoteBuffer *buffer) {
    mote_bind_buffer(GL_COPY_READ_BUFFER, buffer->name);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
}

void mote_buffer_free(MoteGpu *gpu, MoteBuffer *buffer) {
    if (!buffer->name) return;
    if (mote_context_entered()->handle) {
        glDeleteBuffers(1, &buffer->name);
    } else {
        gpu->freed_buffers.items[gpu->freed_buffers.count++] = buffer->name;
    }
    gpu->bytes -= buffer->bytes;
    gpu->objects--;
    *buffer = (MoteBuffer){0};
}
