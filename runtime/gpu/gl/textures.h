/* Sprite textures: linear light, premultiplied, with a layer for each cell of an atlas so that none bleeds. */
#pragma once

#include "runtime/gpu/gl/device.h"

typedef struct MoteTextureKey {
    uint32_t serial; /* names this version of the file's bytes */
    uint32_t columns, rows;
    uint32_t meaning; /* a MoteTexelMeaning */
    uint32_t nearest;
    uint32_t repeats; /* 1 for across, plus 2 for down */
} MoteTextureKey;

/* The file may still be being decoded when this returns. The texture may be used once it has been finished. */
MoteStatus mote_texture_acquire(MoteGpu *gpu, MoteTextureKey key, const void *file, size_t bytes,
                                MoteTexture **texture);

/* These two take null too. A poll moves it on while the frame has time, and tells whether finishing would now be quick.
 */
bool mote_texture_poll(MoteGpu *gpu, MoteTexture *texture);
MoteStatus mote_texture_finish(MoteTexture *texture);

/* The bytes that acquiring it would add, from its file's header alone. */
MoteStatus mote_texture_cost(const MoteGpu *gpu, MoteTextureKey key, const void *file, size_t bytes, double *cost);

/* Its bytes, or 0 if the last call for it had the same `count`. */
size_t mote_texture_count_once(MoteTexture *texture, uint64_t count);

void mote_texture_release(MoteGpu *gpu, MoteTexture *texture);
void mote_texture_bind(const MoteTexture *texture, GLuint unit);

/* A MoteOutline for each cell of one that has been finished. */
const void *mote_texture_outlines(const MoteTexture *texture, size_t *bytes);

/* The level of detail at which a cell is one texel. It is 0 for a null texture. */
float mote_texture_coarsest_level(const MoteTexture *texture);
