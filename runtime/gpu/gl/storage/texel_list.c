#include "runtime/gpu/gl/storage/texel_list.h"

#include "runtime/gpu/gl/buffer.h"

size_t mote_texel_list_most(const MoteGpu *gpu) {
    return mote_gpu_has_compute(gpu) ? (size_t)mote_gl_integer(GL_MAX_TEXTURE_BUFFER_SIZE)
                                     : (size_t)(gpu->context.block_bytes / sizeof(vec4));
}

void mote_texel_list_set(MoteGpu *gpu, MoteTexelList *list, MoteBuffer buffer, GLuint unit, GLenum format) {
    MoteBuffer old = list->buffer;
    list->buffer = buffer;
    if (mote_gpu_has_compute(gpu) && !list->buffer_texture) {
        glGenTextures(1, &list->buffer_texture);
        gpu->objects++;
    }
    mote_texel_list_bind(gpu, list, unit);
    if (list->buffer_texture) glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.name);
    mote_buffer_free(gpu, &old);
}

void mote_texel_list_bind(const MoteGpu *gpu, const MoteTexelList *list, GLuint unit) {
    if (!mote_gpu_has_compute(gpu)) {
        mote_bind_texture(unit, GL_TEXTURE_2D, list->buffer.name ? list->buffer.name : gpu->blank.name);
    } else if (list->buffer_texture) {
        mote_bind_texture(unit, GL_TEXTURE_BUFFER, list->buffer_texture);
    }
}

void mote_texel_list_free(MoteGpu *gpu, MoteTexelList *list) {
    if (list->buffer_texture) {
        glDeleteTextures(1, &list->buffer_texture);
        gpu->objects--;
    }
    mote_buffer_free(gpu, &list->buffer);
    list->buffer_texture = 0;
}
