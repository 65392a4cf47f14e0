/* Sprite textures: linear light, premultiplied, with a layer for each cell of an atlas so that none bleeds. */
#pragma once

#include "runtime/gpu/gpu.h"

typedef struct MoteTextureKey {
    uint32_t serial; /* names this version of the file's bytes */
    uint32_t columns, rows;
    uint32_t premultiplied, nearest;
} MoteTextureKey;

MoteStatus mote_texture_acquire(MoteGpu *gpu, MoteTextureKey key, const void *file, size_t bytes,
                                MoteTexture **texture);
void mote_texture_release(MoteGpu *gpu, MoteTexture *texture);
void mote_texture_bind(const MoteTexture *texture);
