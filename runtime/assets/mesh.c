#include "runtime/assets/mesh.h"

#include <stdbool.h>

enum { MAX_EAR_TESTS = 50000000 };

void mote_mesh_free(MoteMesh *mesh) {
    MOTE_FREE(mesh->positions);
    MOTE_FREE(mesh->normals);
    MOTE_FREE(mesh->texels);
    MOTE_FREE(mesh->triangles);
}

double mote_mesh_area(const MoteMesh *mesh, MoteTriangle triangle, double normal[3]) {
    const float *a = mote_mesh_position(mesh, triangle.corners[0]);
    const float *b = mote_mesh_position(mesh, triangle.corners[1]);
    const float *c = mote_mesh_position(mesh, triangle.corners[2]);
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        normal[axis] = ((double)b[u] - a[u]) * ((double)c[v] - a[v]) - ((double)b[v] - a[v]) * ((double)c[u] - a[u]);
    }
    return sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]) / 2;
}

static MoteStatus add_triangle(MoteMesh *mesh, MoteCorner a, MoteCorner b, MoteCorner c) {
    MoteTriangle triangle = {{a, b, c}};
    double normal[3];
    if (mote_mesh_area(mesh, triangle, normal) == 0) return MOTE_OK;
    if (mesh->triangles.count == MOTE_MAX_TRIANGLES) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a mesh may have %d million triangles", MOTE_MAX_TRIANGLES / 1000000);
    }
    for (int corner = 0; corner < 3; corner++) {
        const float *at = mote_mesh_position(mesh, triangle.corners[corner]);
        bool is_first = corner == 0 && mesh->triangles.count == 0;
        for (int axis = 0; axis < 3; axis++) {
            if (is_first || at[axis] < mesh->low[axis]) mesh->low[axis] = at[axis];
            if (is_first || at[axis] > mesh->high[axis]) mesh->high[axis] = at[axis];
        }
    }
    return MOTE_PUSH(mesh->triangles, triangle);
}

/* A face, seen along the axis that shows most of it, from the side where it runs anticlockwise. */
typedef struct Face {
    MoteMesh *mesh;
    MoteCorner *corners;
    uint32_t count;
    int u, v;
} Face;

static Face face_of(MoteMesh *mesh, MoteCorner *corners, uint32_t count) {
    double sum[3] = {0};
    for (uint32_t i = 2; i < count; i++) {
        double normal[3];
        mote_mesh_area(mesh, (MoteTriangle){{corners[0], corners[i - 1], corners[i]}}, normal);
        for (int axis = 0; axis < 3; axis++) sum[axis] += normal[axis];
    }
    int along = fabs(sum[0]) > fabs(sum[1]) ? 0 : 1;
    if (fabs(sum[2]) > fabs(sum[along])) along = 2;
    int turn = sum[along] < 0 ? 2 : 1;
    return (Face){mesh, corners, count, (along + turn) % 3, (along + 2 * turn) % 3};
}

static const float *point_of(const Face *face, uint32_t corner) {
    return mote_mesh_position(face->mesh, face->corners[corner % face->count]);
}

/* Positive for a left turn. */
static double turn_of(const Face *face, const float *a, const float *b, const float *c) {
    int u = face->u;
    int v = face->v;
    return ((double)b[u] - a[u]) * ((double)c[v] - a[v]) - ((double)b[v] - a[v]) * ((double)c[u] - a[u]);
}

static bool is_convex(const Face *face) {
    for (uint32_t i = 0; i < face->count; i++) {
        if (turn_of(face, point_of(face, i), point_of(face, i + 1), point_of(face, i + 2)) <= 0) return false;
    }
    return true;
}

static bool coincide(const Face *face, const float *a, const float *b) {
    return a[face->u] == b[face->u] && a[face->v] == b[face->v];
}

/* Whether the corner after `first` can be cut off. A face with a hole passes some points twice. */
static bool is_ear(const Face *face, uint32_t first) {
    const float *a = point_of(face, first);
    const float *b = point_of(face, first + 1);
    const float *c = point_of(face, first + 2);
    double turn = turn_of(face, a, b, c);
    if (turn <= 0) return turn == 0;
    for (uint32_t i = 3; i < face->count; i++) {
        const float *other = point_of(face, first + i);
        if (turn_of(face, a, b, other) < 0 || turn_of(face, b, c, other) < 0 || turn_of(face, c, a, other) < 0)
            continue;
        if (!coincide(face, other, a) && !coincide(face, other, b) && !coincide(face, other, c)) return false;
    }
    return true;
}

/* Stops at a triangle, or at a face with no ear, such as one that crosses itself. */
static MoteStatus cut_ears(Face *face) {
    for (uint32_t first = 0, misses = 0; face->count > 3 && misses < face->count; first = (first + 1) % face->count) {
        face->mesh->ear_tests += face->count;
        if (face->mesh->ear_tests > MAX_EAR_TESTS) {
            return MOTE_FAIL(MOTE_BAD_ARGUMENT, "the concave faces have too many corners: export them as triangles");
        }
        misses++;
        if (!is_ear(face, first)) continue;
        MoteCorner *corners = face->corners;
        uint32_t tip = (first + 1) % face->count;
        MOTE_TRY(add_triangle(face->mesh, corners[first], corners[tip], corners[(tip + 1) % face->count]));
        memmove(corners + tip, corners + tip + 1, (--face->count - tip) * sizeof *corners);
        misses = 0;
    }
    return MOTE_OK;
}

MoteStatus mote_mesh_add_face(MoteMesh *mesh, MoteCorner *corners, uint32_t count) {
    if (count > 3) {
        Face face = face_of(mesh, corners, count);
        if (!is_convex(&face)) MOTE_TRY(cut_ears(&face));
        count = face.count;
    }
    for (uint32_t i = 2; i < count; i++) MOTE_TRY(add_triangle(mesh, corners[0], corners[i - 1], corners[i]));
    return MOTE_OK;
}
