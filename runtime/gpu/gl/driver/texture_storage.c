#include "runtime/gpu/gl/driver/texture_storage.h"

#include "runtime/base/array.h"
#include "runtime/gpu/gl/bind.h"

typedef struct Transfer {
    GLenum format, type;
} Transfer;

/* glTexImage wants a kind of pixels that suits the format, even when it is given none. */
static Transfer transfer_for(GLenum format) {
    switch (format) {
    case GL_DEPTH_COMPONENT16:
    case GL_DEPTH_COMPONENT24:
    case GL_DEPTH_COMPONENT32:
    case GL_DEPTH_COMPONENT32F:
        return (Transfer){GL_DEPTH_COMPONENT, GL_FLOAT};
    case GL_DEPTH24_STENCIL8:
    case GL_DEPTH32F_STENCIL8:
        return (Transfer){GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    case GL_R32UI:
    case GL_RG32UI:
    case GL_RGBA32UI:
        return (Transfer){GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    default:
        return (Transfer){GL_RGBA, GL_UNSIGNED_BYTE};
    }
}

void mote_allocate_texture(GLenum format, int width, int height) {
    if (glTexStorage2D) {
        glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
        return;
    }
    Transfer transfer = transfer_for(format);
    mote_bind_buffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, transfer.format, transfer.type, NULL);
}

void mote_allocate_texture_array(GLenum format, int levels, int width, int height, int layers) {
    if (glTexStorage3D) {
        glTexStorage3D(GL_TEXTURE_2D_ARRAY, levels, format, width, height, layers);
        return;
    }
    Transfer transfer = transfer_for(format);
    mote_bind_buffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, levels - 1);
    for (int level = 0; level < levels; level++) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, (GLint)format, MOTE_MAX(width >> level, 1),
                     MOTE_MAX(height >> level, 1), layers, 0, transfer.format, transfer.type, NULL);
    }
}
