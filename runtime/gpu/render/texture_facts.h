/* Learns the size and the format of a texture that the game has made. */
#pragma once

#include "runtime/gpu/gl/device.h"

typedef struct MoteTextureFacts {
    int width, height;
    bool is_deep, holds_floats, is_decoded; /* the last says that GL takes its bytes as sRGB */
} MoteTextureFacts;

/* It must be bound to UNIT_HOST_TEXTURE, which must be active. This fails unless it has an image of colours. OpenGL ES
 * 3.0 tells the size only to a shader, so there it draws with the program that copies such textures, and waits for the
 * GPU. */
MoteStatus mote_texture_learn_facts(MoteGpu *gpu, const MoteProgram *copier, GLuint name, MoteTextureFacts *facts);
