/* A field or a mesh in the CPU's memory, as the floats that shaders/library/asset_buffer.glsl reads. It needs no GPU.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/base/status.h"

enum {
    MOTE_TEXEL_FLOATS = 4,
    MOTE_MAX_FIELD_SIDE = 16384,
    MOTE_MAX_FIELD_TEXELS = 17000000, /* 257 cubed of vectors, or 8193 squared of numbers */
    MOTE_PATCH_TEXELS = 64,           /* edits are tracked and sent in runs of this many */
};

/* As for every number in runtime/effect/schema/types.lua. */
#define MOTE_LARGEST_CELL 1e15

/* All zeroes is an empty one. A grid's cells are at x + size[0] * (y + size[1] * z), and its outermost lie on its
 * bounds. A cell that is a vector takes a texel, and one that is a number takes a float. */
typedef struct MoteResource {
    uint32_t size[3]; /* a grid's cells, or what its reader says */
    uint32_t channels;
    bool is_skinned;       /* see packed_mesh.h */
    float low[3], high[3]; /* its bounds, if its file has any */
    float *floats;
    size_t texels;
    uint64_t edits;
    uint64_t *patch_edits; /* for each patch, what `edits` was after its last, or 0 */
} MoteResource;

/* These start out as zeroes. On failure, here and in the readers, the resource is still to be freed. */
MoteStatus mote_resource_allocate(MoteResource *resource, size_t texels);
MoteStatus mote_grid_create(MoteResource *grid, const double size[3], uint32_t channels);

/* Fails if `mote_grid_create` would refuse this size. */
MoteStatus mote_grid_check(const double size[3], uint32_t channels);

MoteStatus mote_resource_copy(MoteResource *copy, const MoteResource *original);
void mote_resource_free(MoteResource *resource);

static inline size_t mote_grid_cells(const MoteResource *grid) {
    return (size_t)grid->size[0] * grid->size[1] * grid->size[2];
}

static inline float *mote_grid_cell(const MoteResource *grid, size_t index) {
    return grid->floats + index * (grid->channels == 1 ? 1 : MOTE_TEXEL_FLOATS);
}

static inline size_t mote_resource_patches(const MoteResource *resource) {
    return (resource->texels + MOTE_PATCH_TEXELS - 1) / MOTE_PATCH_TEXELS;
}

/* Call after writing a cell that an asset buffer may hold. */
void mote_grid_note_edit(MoteResource *grid, size_t index);

/* Interpolates at a point from 0 to 1, which is clamped. */
void mote_grid_sample(const MoteResource *grid, const double point[3], double *channels);
