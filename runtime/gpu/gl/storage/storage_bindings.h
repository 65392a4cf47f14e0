/* What is bound as storage on the fragment back end. A texture goes to its unit only when a program that reads it is
 * used, since WebGL refuses to draw into a texture that the program could read. The bindings last for one call. */
#pragma once

#include "runtime/gpu/gl/device.h"

typedef struct MoteStorageBinding {
    MoteBuffer buffer;
    uint32_t first, count; /* texels */
} MoteStorageBinding;

void mote_storage_bind(GLuint binding, const MoteBuffer *buffer, size_t offset, size_t bytes);
const MoteStorageBinding *mote_storage_binding(GLuint binding);

/* Call before a texture is deleted. */
void mote_storage_unbind(GLuint texture);

/* Gives the program in use the bindings that have a bit in `mask`. `ranges` is the location of `storage_ranges`. The
 * blank texture takes the place of `target`, which the program will draw into, and of any that is missing. A driver
 * may compile a program again for each mix of missing textures. */
void mote_storage_apply(const MoteGpu *gpu, uint32_t mask, GLint ranges, GLuint target);
