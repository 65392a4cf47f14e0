/* Triangles, as an .obj or a packed mesh gives them. */
#pragma once

#include <math.h>

#include "runtime/assets/readers.h"
#include "runtime/base/array.h"

enum { MOTE_MAX_TRIANGLES = 2000000, MOTE_NO_NORMAL = -1, MOTE_NO_TEXEL = -1 };

typedef struct MotePoint {
    float at[3];
} MotePoint;

/* Indices, from 0. */
typedef struct MoteCorner {
    int32_t position, normal, texel;
} MoteCorner;

typedef struct MoteTriangle {
    MoteCorner corners[3];
} MoteTriangle;

/* All zeroes is an empty one. Every triangle has an area. */
typedef struct MoteMesh {
    MOTE_ARRAY(MotePoint) positions, normals, texels;
    MOTE_ARRAY(MoteTriangle) triangles;
    float low[3], high[3];
    uint64_t ear_tests; /* the work that concave faces have taken */
} MoteMesh;

/* Gives at least one triangle. After a failure the mesh is still to be freed. */
MoteStatus mote_mesh_read_obj(MoteMesh *mesh, MoteFile *file);

/* Cuts a face into triangles that keep its winding. It may be concave. The corners are used up. */
MoteStatus mote_mesh_add_face(MoteMesh *mesh, MoteCorner *corners, uint32_t count);

/* These make what `mote_read_surface` and `mote_bake_sdf` do. A surface ends with `spare_texels` of zeroes. */
MoteStatus mote_mesh_write_surface(const MoteMesh *mesh, size_t spare_texels, MoteResource *surface);
MoteStatus mote_mesh_bake_sdf(const MoteMesh *mesh, MoteResource *grid);

void mote_mesh_free(MoteMesh *mesh);

static inline const float *mote_mesh_position(const MoteMesh *mesh, MoteCorner corner) {
    return mesh->positions.items[corner.position].at;
}

/* Gives the triangle's area, and a normal whose length is twice that. */
double mote_mesh_area(const MoteMesh *mesh, MoteTriangle triangle, double normal[3]);
