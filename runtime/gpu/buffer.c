#include "runtime/gpu/buffer.h"

enum { CHECKED_BYTES = 1 << 25 };

MoteStatus mote_buffer_allocate(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes, GLenum usage) {
    if (bytes > buffer->bytes) MOTE_TRY(mote_gpu_afford(gpu, (double)bytes));
    /* Asking for errors stalls a threaded driver, so a small buffer is taken on trust. */
    bool checked = bytes >= CHECKED_BYTES;
    if (checked) mote_gpu_forget_errors();
    MoteBuffer made = {.bytes = bytes};
    glGenBuffers(1, &made.name);
    glBindBuffer(GL_COPY_WRITE_BUFFER, made.name);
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

void mote_buffer_write(const MoteBuffer *buffer, size_t offset, const void *data, size_t bytes) {
    if (bytes == 0) return;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

void mote_buffer_copy(const MoteBuffer *from, size_t from_offset, const MoteBuffer *to, size_t to_offset,
                      size_t bytes) {
    if (bytes == 0) return;
    glBindBuffer(GL_COPY_READ_BUFFER, from->name);
    glBindBuffer(GL_COPY_WRITE_BUFFER, to->name);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset, (GLintptr)to_offset,
                        (GLsizeiptr)bytes);
}

void mote_buffer_zero(const MoteBuffer *buffer, size_t offset, size_t bytes) {
    if (bytes == 0) return;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, (GLintptr)offset, (GLsizeiptr)bytes, GL_RED_INTEGER,
                         GL_UNSIGNED_INT, NULL);
}

void mote_buffer_read(const MoteBuffer *buffer, size_t offset, void *data, size_t bytes) {
    glBindBuffer(GL_COPY_READ_BUFFER, buffer->name);
    glGetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

void mote_buffer_free(MoteGpu *gpu, MoteBuffer *buffer) {
    if (!buffer->name) return;
    glDeleteBuffers(1, &buffer->name);
    gpu->bytes -= buffer->bytes;
    gpu->objects--;
    *buffer = (MoteBuffer){0};
}
