/* A mesh from memory, as bytes: a header, and then each of its lists in turn. Every entry of a list is a few floats,
 * which hold its indices exactly too. Snapshots have these bytes, so the layout must not change. */
#pragma once

#include "runtime/assets/readers.h"

typedef enum MoteMeshList {
    MOTE_MESH_POSITIONS,
    MOTE_MESH_TRIANGLES,
    MOTE_MESH_UVS,
    MOTE_MESH_NORMALS,
    MOTE_MESH_JOINTS,
    MOTE_MESH_WEIGHTS,
    MOTE_MESH_LISTS,
} MoteMeshList;

/* A skinned mesh must fit one storage block. */
enum { MOTE_MAX_BONES = 1024, MOTE_MAX_SKINNED_TRIANGLES = 250000, MOTE_BONES_PER_VERTEX = 4, MOTE_BONE_FLOATS = 16 };

/* The floats in one entry of each list. */
extern const uint32_t mote_mesh_list_widths[MOTE_MESH_LISTS];

typedef struct MotePackedMeshHeader {
    uint32_t first_index; /* 0 or 1: what its indices count from */
    uint32_t counts[MOTE_MESH_LISTS];
} MotePackedMeshHeader;

/* Fails if lists of these lengths make no mesh. */
MoteStatus mote_packed_mesh_check_counts(const uint32_t counts[MOTE_MESH_LISTS]);

/* The same as `mote_read_surface` and `mote_bake_sdf`. They check all of the bytes.
 *
 * The surface of a skinned mesh has its number of bones in size[1], and three more parts after its alias table: a texel
 * for each corner's travel from the previous pose; four texels for each corner at rest, with its position, normal,
 * joints and weights; and for each bone, the least and the greatest corner of a box around the vertices that it moves.
 */
MoteStatus mote_read_packed_surface(MoteFile *file, MoteResource *surface);
MoteStatus mote_bake_packed_sdf(MoteFile *file, MoteResource *grid);

/* A box around a skinned surface in a pose. Each bone is a matrix, by columns. */
void mote_posed_bounds(const MoteResource *surface, const float *bones, float low[3], float high[3]);
