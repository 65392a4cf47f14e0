/* Sprite textures: linear light, premultiplied, with a layer for each cell of an atlas so that none bleeds. */
#pragma once

#include "runtime/assets/texels.h"
#include "runtime/gpu/gl/device.h"

typedef struct MoteTextureKey {
    uint32_t serial; /* names this version of the file's bytes */
    uint32_t columns, rows;
    uint32_t meaning; /* a MoteTexelMeaning */
    uint32_t nearest;
    uint32_t repeats; /* 1 for across, plus 2 for down */
    uint32_t host;    /* if it has no file, the number of the host's texture that it is a copy of, from 1 */
} MoteTextureKey;

struct MoteTexture {
    MoteTextureKey key;
    GLuint name;
    GLenum format;
    MoteCells cells;
    size_t bytes;
    MoteOutline *outlines;
    struct MoteDecoding *decoding; /* null once it is complete */
    uint32_t users;
    uint64_t counted;
    uint64_t version; /* of the host's texture that it holds, or 0 while it holds nothing */
    bool is_drawn;    /* see render/host_textures.h */
    MoteTexture *next;
};

/* The file may still be being decoded when this returns. The texture may be used once it has been finished. */
MoteStatus mote_texture_acquire(MoteGpu *gpu, MoteTextureKey key, const void *file, size_t bytes,
                                MoteTexture **texture);

/* Gives it room for an image of this size, in half floats if that `is_deep`. What it held is lost, unless it already
 * has such room, or this fails. */
MoteStatus mote_texture_resize(MoteGpu *gpu, MoteTexture *texture, int width, int height, bool is_deep);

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

/* For a host's texture, which may ask for mipmaps that it lacks, or for comparisons. */
GLuint mote_gpu_plain_sampler(MoteGpu *gpu);

/* A MoteOutline for each cell of one that has been finished. */
const void *mote_texture_outlines(const MoteTexture *texture, size_t *bytes);

/* The level of detail at which a cell is one texel. It is 0 for a null texture. */
float mote_texture_coarsest_level(const MoteTexture *texture);
