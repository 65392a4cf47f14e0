/* Textures that belong to the game. An emitter draws with a copy, which has the cells, the mipmaps and the
 * premultiplied linear light that a texture from a file has. */
#pragma once

#include "runtime/gpu/gl/host_surface.h"
#include "runtime/gpu/gl/textures.h"
#include "runtime/gpu/render/texture_facts.h"

typedef struct MoteHostTextureOptions {
    GLuint name; /* 0 for none */
    MoteEncoding encoding;
    bool flips, is_premultiplied;
    bool is_live; /* it is copied for each draw that uses it, and not only once */
} MoteHostTextureOptions;

typedef struct MoteHostTexture {
    MoteHostTextureOptions options;
    uint64_t version; /* how often it has been set */
    bool is_deleted;  /* its copies keep what they last held */
    GLint mark;       /* which tells it from a later texture with the same name */
    MoteTextureFacts facts;
    char problem[192]; /* the first since it was set */
    bool is_untold;
} MoteHostTexture;

/* All zeroes has none. */
typedef struct MoteHostTextures {
    MOTE_ARRAY(MoteHostTexture) all; /* by their numbers, less 1 */
    MoteProgram *program;
    GLuint framebuffer;
    bool has_untold_resize;
} MoteHostTextures;

/* It fails, and changes nothing, unless the name is 0 or that of a 2D texture of colours. */
MoteStatus mote_host_texture_set(MoteGpu *gpu, MoteHostTextures *hosts, uint32_t number,
                                 MoteHostTextureOptions options);

/* Gives a new copy its size, so that its memory is known before it is drawn. */
MoteStatus mote_host_texture_prepare_copy(MoteGpu *gpu, MoteHostTextures *hosts, MoteTexture *copy);

/* Call before a draw, with `is_drawn` set in the copies that it uses. One that cannot be made gets a `problem`. Gives
 * whether any has changed its size. */
bool mote_host_textures_copy(MoteGpu *gpu, MoteHostTextures *hosts);

void mote_host_textures_free(MoteGpu *gpu, MoteHostTextures *hosts);
