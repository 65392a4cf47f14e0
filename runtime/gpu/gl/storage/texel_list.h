/* A buffer that any shader can read by texels, on a texture unit: a WORD_LIST or a FLOAT_LIST of the shaders. */
#pragma once

#include "runtime/gpu/gl/device.h"

/* All zeroes is an empty one. */
typedef struct MoteTexelList {
    MoteBuffer buffer;
    GLuint buffer_texture; /* on the compute back end */
} MoteTexelList;

size_t mote_texel_list_most(const MoteGpu *gpu);

/* Takes over a buffer in place of the one that it had, and binds it. */
void mote_texel_list_set(MoteGpu *gpu, MoteTexelList *list, MoteBuffer buffer, GLuint unit, GLenum format);

void mote_texel_list_bind(const MoteGpu *gpu, const MoteTexelList *list, GLuint unit);
void mote_texel_list_free(MoteGpu *gpu, MoteTexelList *list);
