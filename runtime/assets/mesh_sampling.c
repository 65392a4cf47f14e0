#include <stdbool.h>

#include "runtime/assets/alias_table.h"
#include "runtime/assets/mesh.h"

enum { CORNER_TEXELS = 2, CORNER_FLOATS = CORNER_TEXELS * MOTE_TEXEL_FLOATS };

/* Files have normals that lie along their face or point into it. Within this cosine of that, one is not believed. */
static const double LEAST_AGREEMENT = 0.01;

static double dot(const double a[3], const double b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static void write_corner(const MoteMesh *mesh, MoteCorner corner, const double face_normal[3], float *floats) {
    double given[3] = {0};
    for (int axis = 0; axis < 3 && corner.normal != MOTE_NO_NORMAL; axis++) {
        given[axis] = mesh->normals.items[corner.normal].at[axis];
    }
    bool agrees = dot(given, face_normal) > LEAST_AGREEMENT * sqrt(dot(given, given) * dot(face_normal, face_normal));
    const double *normal = agrees ? given : face_normal;
    double length = sqrt(dot(normal, normal));
    for (int axis = 0; axis < 3; axis++) {
        floats[axis] = mote_mesh_position(mesh, corner)[axis];
        floats[MOTE_TEXEL_FLOATS + axis] = (float)(normal[axis] / length);
    }
    for (int axis = 0; axis < 2 && corner.texel != MOTE_NO_TEXEL; axis++) {
        floats[axis * MOTE_TEXEL_FLOATS + 3] = mesh->texels.items[corner.texel].at[axis];
    }
}

MoteStatus mote_mesh_write_surface(const MoteMesh *mesh, size_t spare_texels, MoteResource *surface) {
    size_t count = mesh->triangles.count;
    surface->size[0] = mesh->triangles.count;
    memcpy(surface->low, mesh->low, sizeof mesh->low);
    memcpy(surface->high, mesh->high, sizeof mesh->high);
    MOTE_TRY(mote_resource_allocate(surface, count * (3 * CORNER_TEXELS + 1) + spare_texels));

    double normal[3];
    double total = 0;
    for (size_t i = 0; i < count; i++) total += mote_mesh_area(mesh, mesh->triangles.items[i], normal);
    float *entries = surface->floats + count * 3 * CORNER_FLOATS;
    for (size_t i = 0; i < count; i++) {
        MoteTriangle triangle = mesh->triangles.items[i];
        entries[i * MOTE_TEXEL_FLOATS] = (float)(mote_mesh_area(mesh, triangle, normal) / total);
        for (size_t corner = 0; corner < 3; corner++) {
            write_corner(mesh, triangle.corners[corner], normal, surface->floats + (3 * i + corner) * CORNER_FLOATS);
        }
    }
    return mote_alias_table_arrange(entries, mesh->triangles.count);
}

MoteStatus mote_read_surface(MoteFile *file, MoteResource *surface) {
    MoteMesh mesh = {0};
    MoteStatus status = mote_mesh_read_obj(&mesh, file);
    if (status == MOTE_OK) status = mote_mesh_write_surface(&mesh, 0, surface);
    mote_mesh_free(&mesh);
    return status;
}
