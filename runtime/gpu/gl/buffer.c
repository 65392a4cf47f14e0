#include "runtime/gpu/gl/buffer.h"

#include <string.h>

#include "runtime/gpu/gl/reset.h"
#include "runtime/gpu/gl/storage/storage_bindings.h"
#include "runtime/gpu/gl/storage/storage_texture.h"

enum { CHECKED_BYTES = 1 << 25, KEPT_BYTES = 1 << 16, PATIENT_FRAMES = 8 };

static size_t memory_of(const MoteBuffer *buffer) {
    return buffer->framebuffer ? mote_storage_bytes(buffer->bytes) : buffer->bytes;
}

static uint32_t objects_in(const MoteBuffer *buffer) { return buffer->framebuffer ? 2 : 1; }

static MoteBuffer create_object(GLenum target, size_t bytes, GLenum usage) {
    MoteBuffer made = {.bytes = bytes};
    glGenBuffers(1, &made.name);
    if (target == GL_ELEMENT_ARRAY_BUFFER) {
        glBindBuffer(target, made.name);
    } else {
        mote_bind_buffer(target, made.name);
    }
    glBufferData(target, (GLsizeiptr)bytes, NULL, usage);
    return made;
}

/* `detail` is a buffer's usage, or a texture's format. */
static MoteStatus allocate(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes, GLenum target, GLenum detail) {
    if (bytes > buffer->bytes) MOTE_TRY(mote_gpu_afford(gpu, (double)bytes));
    if (target == GL_TEXTURE_2D && bytes > gpu->context.block_bytes) {
        return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "needs a texture of %zu MB, but the largest on %s holds %zu",
                         bytes >> 20, gpu->context.renderer, (size_t)(gpu->context.block_bytes >> 20));
    }
    /* So that freeing never fails. */
    MOTE_TRY(MOTE_RESERVE(gpu->freed_buffers, (size_t)gpu->freed_buffers.count + gpu->objects + 1));
    /* Asking for errors stalls a threaded driver, so a small buffer is assumed to have got its memory. */
    bool checked = bytes >= CHECKED_BYTES;
    if (checked) mote_state_guard_set_errors_aside();
    MoteBuffer made =
        target == GL_TEXTURE_2D ? mote_storage_create(bytes, detail) : create_object(target, bytes, detail);
    gpu->bytes += memory_of(&made);
    gpu->objects += objects_in(&made);

    MoteStatus status = checked ? mote_gpu_check_allocation(bytes) : MOTE_OK;
    mote_buffer_free(gpu, status == MOTE_OK ? buffer : &made);
    if (status == MOTE_OK) *buffer = made;
    return status;
}

MoteStatus mote_buffer_allocate(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes, GLenum usage) {
    return mote_gpu_has_compute(gpu) ? mote_buffer_allocate_object(gpu, buffer, bytes, usage)
                                     : allocate(gpu, buffer, bytes, GL_TEXTURE_2D, GL_RGBA32UI);
}

MoteStatus mote_buffer_allocate_object(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes, GLenum usage) {
    return allocate(gpu, buffer, bytes, GL_COPY_WRITE_BUFFER, usage);
}

MoteStatus mote_buffer_allocate_indices(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes) {
    return allocate(gpu, buffer, bytes, GL_ELEMENT_ARRAY_BUFFER, GL_STATIC_DRAW);
}

MoteStatus mote_buffer_allocate_floats(MoteGpu *gpu, MoteBuffer *buffer, size_t bytes) {
    return allocate(gpu, buffer, bytes, GL_TEXTURE_2D, GL_RGBA32F);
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
    size_t roomy = (size_t)MOTE_MIN(bytes + bytes / 2, gpu->context.block_bytes);
    /* A texture that cannot be large enough is refused. */
    return mote_buffer_allocate(gpu, buffer, mote_gpu_has_compute(gpu) ? roomy : MOTE_MAX(roomy, bytes),
                                GL_DYNAMIC_COPY);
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
    if (buffer->framebuffer) {
        mote_storage_write(buffer, offset, data, bytes);
        return;
    }
    mote_bind_buffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

void mote_buffer_copy(const MoteBuffer *from, size_t from_offset, const MoteBuffer *to, size_t to_offset,
                      size_t bytes) {
    if (bytes == 0) return;
    if (to->framebuffer) {
        mote_storage_copy(from, from_offset, to, to_offset, bytes);
        return;
    }
    mote_bind_buffer(GL_COPY_READ_BUFFER, from->name);
    mote_bind_buffer(GL_COPY_WRITE_BUFFER, to->name);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset, (GLintptr)to_offset,
                        (GLsizeiptr)bytes);
}

void mote_buffer_zero(const MoteBuffer *buffer, size_t offset, size_t bytes) {
    if (bytes == 0) return;
    if (buffer->framebuffer) {
        mote_storage_zero(buffer, offset, bytes);
        return;
    }
    mote_bind_buffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, (GLintptr)offset, (GLsizeiptr)bytes, GL_RED_INTEGER,
                         GL_UNSIGNED_INT, NULL);
}

static void read_object(const MoteBuffer *buffer, size_t offset, void *data, size_t bytes) {
    mote_bind_buffer(GL_COPY_READ_BUFFER, buffer->name);
    glGetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

bool mote_buffer_read(const MoteBuffer *buffer, size_t offset, void *data, size_t bytes) {
    if (bytes) (buffer->framebuffer ? mote_storage_read : read_object)(buffer, offset, data, bytes);
    if (mote_reset_check()) return true;
    if (bytes) memset(data, 0, bytes);
    return false;
}

static MoteStatus map_copy(const MoteBuffer *buffer, void **data) {
    *data = malloc(buffer->bytes);
    if (!*data) return MOTE_FAIL_MEMORY();
    return mote_buffer_read(buffer, 0, *data, buffer->bytes) ? MOTE_OK : mote_reset_status(mote_context_entered());
}

MoteStatus mote_buffer_map(const MoteBuffer *buffer, bool writes, void **data) {
    *data = NULL;
    if (buffer->bytes == 0) return MOTE_OK;
    if (buffer->framebuffer) return map_copy(buffer, data);
    mote_bind_buffer(GL_COPY_READ_BUFFER, buffer->name);
    *data = glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)buffer->bytes,
                             writes ? GL_MAP_WRITE_BIT : GL_MAP_READ_BIT);
    if (!mote_reset_check()) {
        *data = NULL;
        return mote_reset_status(mote_context_entered());
    }
    return *data ? MOTE_OK : MOTE_FAIL_MEMORY();
}

void mote_buffer_unmap(const MoteBuffer *buffer, bool has_written, void *data) {
    if (!data) return;
    if (buffer->framebuffer) {
        if (has_written) mote_storage_write(buffer, 0, data, buffer->bytes);
        free(data);
        return;
    }
    mote_bind_buffer(GL_COPY_READ_BUFFER, buffer->name);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
}

void mote_buffer_bind_range(const MoteBuffer *buffer, GLuint binding, size_t offset, size_t bytes) {
    if (mote_context_entered()->backend == MOTE_BACKEND_COMPUTE) {
        mote_bind_block(GL_SHADER_STORAGE_BUFFER, binding, buffer->name, offset, bytes);
    } else {
        mote_storage_bind(binding, buffer, offset, bytes ? bytes : buffer->bytes);
    }
}

void mote_buffer_delete(const MoteBuffer *buffer) {
    if (buffer->framebuffer) {
        mote_storage_unbind(buffer->name);
        mote_storage_delete(buffer);
    } else {
        glDeleteBuffers(1, &buffer->name);
    }
}

void mote_buffer_free(MoteGpu *gpu, MoteBuffer *buffer) {
    if (!buffer->name) return;
    if (mote_context_entered()->handle) {
        mote_buffer_delete(buffer);
    } else {
        gpu->freed_buffers.items[gpu->freed_buffers.count++] = *buffer;
    }
    gpu->bytes -= memory_of(buffer);
    gpu->objects -= objects_in(buffer);
    *buffer = (MoteBuffer){0};
}
