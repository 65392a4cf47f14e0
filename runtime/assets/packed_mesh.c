#include "runtime/assets/packed_mesh.h"

#include <float.h>
#include <stdbool.h>

#include "runtime/assets/mesh.h"

const uint32_t mote_mesh_list_widths[MOTE_MESH_LISTS] = {3, 3, 2, 3, MOTE_BONES_PER_VERTEX, MOTE_BONES_PER_VERTEX};

static const char *const NAMES[MOTE_MESH_LISTS] = {"positions", "triangles", "uvs", "normals", "joints", "weights"};

/* As in runtime/script/arguments.lua. */
static const float FARTHEST = 1e9F;

enum { MAX_VERTICES = 3 * MOTE_MAX_TRIANGLES };

/* In texels, as shaders/meshes/skin.comp has them. */
enum { POSED_TEXELS = 2, REST_TEXELS = 4, BOX_TEXELS = 2 };
enum { REST_START = 3 * POSED_TEXELS + 1 + 3, BOXES_START = REST_START + 3 * REST_TEXELS }; /* for each triangle */

typedef struct Lists {
    MotePackedMeshHeader header;
    const char *starts[MOTE_MESH_LISTS];
    uint32_t bones;
} Lists;

typedef struct Entry {
    float at[4];
} Entry;

/* The bytes may not be aligned. */
static Entry entry_of(const Lists *lists, MoteMeshList list, uint32_t index) {
    Entry entry = {0};
    size_t bytes = mote_mesh_list_widths[list] * sizeof(float);
    memcpy(entry.at, lists->starts[list] + index * bytes, bytes);
    return entry;
}

static MoteStatus find_lists(const MoteFile *file, Lists *lists) {
    uint64_t end = sizeof lists->header;
    if (file->count >= end) memcpy(&lists->header, file->bytes, sizeof lists->header);
    for (int list = 0; list < MOTE_MESH_LISTS && end <= file->count; list++) {
        lists->starts[list] = file->bytes + end;
        end += (uint64_t)lists->header.counts[list] * mote_mesh_list_widths[list] * sizeof(float);
    }
    if (end == file->count && lists->header.first_index <= 1) return MOTE_OK;
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "the mesh is not whole");
}

MoteStatus mote_packed_mesh_check_counts(const uint32_t counts[MOTE_MESH_LISTS]) {
    uint32_t vertices = counts[MOTE_MESH_POSITIONS];
    if (vertices > MAX_VERTICES)
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a mesh may have %d million positions", MAX_VERTICES / 1000000);
    if (counts[MOTE_MESH_TRIANGLES] > MOTE_MAX_TRIANGLES)
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a mesh may have %d million triangles", MOTE_MAX_TRIANGLES / 1000000);
    for (int list = MOTE_MESH_UVS; list < MOTE_MESH_LISTS; list++) {
        if (counts[list] == 0 || counts[list] == vertices) continue;
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "%s needs an entry for each of the %u positions, and has %u", NAMES[list],
                         vertices, counts[list]);
    }
    if (counts[MOTE_MESH_JOINTS] != counts[MOTE_MESH_WEIGHTS])
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a skinned mesh needs both joints and weights");
    if (counts[MOTE_MESH_JOINTS] == 0 || counts[MOTE_MESH_TRIANGLES] <= MOTE_MAX_SKINNED_TRIANGLES) return MOTE_OK;
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a skinned mesh may have %d triangles", MOTE_MAX_SKINNED_TRIANGLES);
}

static MoteStatus check_numbers(const Lists *lists, MoteMeshList list) {
    for (uint32_t index = 0; index < lists->header.counts[list]; index++) {
        Entry entry = entry_of(lists, list, index);
        for (size_t i = 0; i < MOTE_COUNT(entry.at); i++) {
            if (fabsf(entry.at[i]) <= FARTHEST) continue;
            return MOTE_FAIL(MOTE_BAD_ARGUMENT, "%s[%u] has %s, and each number must be within %g of 0", NAMES[list],
                             index + lists->header.first_index, isnan(entry.at[i]) ? "a NaN" : "too large a number",
                             (double)FARTHEST);
        }
    }
    return MOTE_OK;
}

static bool is_index(const Lists *lists, float number, uint32_t count) {
    float index = number - (float)lists->header.first_index;
    return index >= 0 && index < (float)count && number == floorf(number);
}

/* A joint with no weight only fills its place, so it may be any number. */
static MoteStatus check_skin(Lists *lists, uint32_t vertex) {
    Entry joints = entry_of(lists, MOTE_MESH_JOINTS, vertex);
    Entry weights = entry_of(lists, MOTE_MESH_WEIGHTS, vertex);
    uint32_t first = lists->header.first_index;
    bool has_weight = false;
    for (int i = 0; i < MOTE_BONES_PER_VERTEX; i++) {
        if (weights.at[i] < 0) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "weights[%u] has a negative weight", vertex + first);
        if (weights.at[i] == 0) continue;
        if (!is_index(lists, joints.at[i], MOTE_MAX_BONES)) {
            return MOTE_FAIL(MOTE_BAD_ARGUMENT, "joints[%u] names bone %.9g, but bones are numbered from %u to %u",
                             vertex + first, (double)joints.at[i], first, MOTE_MAX_BONES - 1 + first);
        }
        lists->bones = MOTE_MAX(lists->bones, (uint32_t)joints.at[i] - first + 1);
        has_weight = true;
    }
    if (has_weight) return MOTE_OK;
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "weights[%u] sum to zero, so no bone holds that vertex", vertex + first);
}

/* A MoteMesh counts v from the bottom, as an .obj does. */
static MoteStatus add_vertex(const Lists *lists, uint32_t vertex, MoteMesh *mesh) {
    Entry position = entry_of(lists, MOTE_MESH_POSITIONS, vertex);
    MOTE_TRY(MOTE_PUSH(mesh->positions, ((MotePoint){{position.at[0], position.at[1], position.at[2]}})));
    if (lists->header.counts[MOTE_MESH_UVS]) {
        Entry uv = entry_of(lists, MOTE_MESH_UVS, vertex);
        MOTE_TRY(MOTE_PUSH(mesh->texels, ((MotePoint){{uv.at[0], 1 - uv.at[1]}})));
    }
    if (lists->header.counts[MOTE_MESH_NORMALS] == 0) return MOTE_OK;
    Entry normal = entry_of(lists, MOTE_MESH_NORMALS, vertex);
    return MOTE_PUSH(mesh->normals, ((MotePoint){{normal.at[0], normal.at[1], normal.at[2]}}));
}

static MoteStatus add_triangle(const Lists *lists, uint32_t triangle, MoteMesh *mesh) {
    Entry indices = entry_of(lists, MOTE_MESH_TRIANGLES, triangle);
    uint32_t first = lists->header.first_index;
    MoteCorner corners[3];
    for (int i = 0; i < 3; i++) {
        if (!is_index(lists, indices.at[i], mesh->positions.count)) {
            return MOTE_FAIL(MOTE_BAD_ARGUMENT,
                             "triangles[%u] names vertex %.9g, but there are %u positions, which count from %u",
                             triangle + first, (double)indices.at[i], mesh->positions.count, first);
        }
        int32_t vertex = (int32_t)indices.at[i] - (int32_t)first;
        corners[i] = (MoteCorner){vertex, mesh->normals.count ? vertex : MOTE_NO_NORMAL,
                                  mesh->texels.count ? vertex : MOTE_NO_TEXEL};
    }
    return mote_mesh_add_face(mesh, corners, 3);
}

static MoteStatus unpack(const MoteFile *file, Lists *lists, MoteMesh *mesh) {
    MOTE_TRY(find_lists(file, lists));
    const uint32_t *counts = lists->header.counts;
    MOTE_TRY(mote_packed_mesh_check_counts(counts));
    for (int list = 0; list < MOTE_MESH_LISTS; list++) MOTE_TRY(check_numbers(lists, (MoteMeshList)list));
    for (uint32_t i = 0; i < counts[MOTE_MESH_JOINTS]; i++) MOTE_TRY(check_skin(lists, i));
    for (uint32_t i = 0; i < counts[MOTE_MESH_POSITIONS]; i++) MOTE_TRY(add_vertex(lists, i, mesh));
    for (uint32_t i = 0; i < counts[MOTE_MESH_TRIANGLES]; i++) MOTE_TRY(add_triangle(lists, i, mesh));
    return mesh->triangles.count ? MOTE_OK : MOTE_FAIL(MOTE_BAD_ARGUMENT, "there is no triangle with an area");
}

static float *texel_at(const MoteResource *surface, size_t texel) {
    return surface->floats + texel * MOTE_TEXEL_FLOATS;
}

static float *box_of(const MoteResource *surface, uint32_t bone) {
    return texel_at(surface, (size_t)surface->size[0] * BOXES_START + (size_t)bone * BOX_TEXELS);
}

/* `rest` has its position and its normal already. It gains joints from 0, and weights that sum to 1. */
static void write_joints(const Lists *lists, uint32_t vertex, float *rest, MoteResource *surface) {
    Entry joints = entry_of(lists, MOTE_MESH_JOINTS, vertex);
    Entry weights = entry_of(lists, MOTE_MESH_WEIGHTS, vertex);
    float sum = weights.at[0] + weights.at[1] + weights.at[2] + weights.at[3];
    for (int i = 0; i < MOTE_BONES_PER_VERTEX; i++) {
        if (weights.at[i] == 0) continue;
        uint32_t bone = (uint32_t)joints.at[i] - lists->header.first_index;
        rest[POSED_TEXELS * MOTE_TEXEL_FLOATS + i] = (float)bone;
        rest[(POSED_TEXELS + 1) * MOTE_TEXEL_FLOATS + i] = weights.at[i] / sum;
        float *box = box_of(surface, bone);
        for (int axis = 0; axis < 3; axis++) {
            box[axis] = fminf(box[axis], rest[axis]);
            box[MOTE_TEXEL_FLOATS + axis] = fmaxf(box[MOTE_TEXEL_FLOATS + axis], rest[axis]);
        }
    }
}

static void write_skin(const Lists *lists, const MoteMesh *mesh, MoteResource *surface) {
    size_t count = mesh->triangles.count;
    surface->is_skinned = true;
    surface->size[1] = lists->bones;
    for (uint32_t bone = 0; bone < lists->bones; bone++) {
        for (int i = 0; i < BOX_TEXELS * MOTE_TEXEL_FLOATS; i++)
            box_of(surface, bone)[i] = i < MOTE_TEXEL_FLOATS ? FLT_MAX : -FLT_MAX;
    }
    for (size_t corner = 0; corner < 3 * count; corner++) {
        const float *posed = texel_at(surface, corner * POSED_TEXELS);
        float *rest = texel_at(surface, count * REST_START + corner * REST_TEXELS);
        memcpy(rest, posed, sizeof *posed * POSED_TEXELS * MOTE_TEXEL_FLOATS);
        write_joints(lists, (uint32_t)mesh->triangles.items[corner / 3].corners[corner % 3].position, rest, surface);
    }
}

MoteStatus mote_read_packed_surface(MoteFile *file, MoteResource *surface) {
    Lists lists = {0};
    MoteMesh mesh = {0};
    MoteStatus status = unpack(file, &lists, &mesh);
    size_t skin = (size_t)mesh.triangles.count * 3 * (1 + REST_TEXELS) + (size_t)lists.bones * BOX_TEXELS;
    if (status == MOTE_OK) status = mote_mesh_write_surface(&mesh, lists.bones ? skin : 0, surface);
    if (status == MOTE_OK && lists.bones) write_skin(&lists, &mesh, surface);
    mote_mesh_free(&mesh);
    return status;
}

MoteStatus mote_bake_packed_sdf(MoteFile *file, MoteResource *grid) {
    MoteMesh mesh = {0};
    MoteStatus status = unpack(file, &(Lists){0}, &mesh);
    if (status == MOTE_OK) status = mote_mesh_bake_sdf(&mesh, grid);
    mote_mesh_free(&mesh);
    return status;
}

/* A vertex is a weighted mean of where its bones take it, so it lies in a box around all of their boxes. */
void mote_posed_bounds(const MoteResource *surface, const float *bones, float low[3], float high[3]) {
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = FLT_MAX;
        high[axis] = -FLT_MAX;
    }
    for (uint32_t bone = 0; bone < surface->size[1]; bone++, bones += MOTE_BONE_FLOATS) {
        const float *box = box_of(surface, bone);
        for (int axis = 0; axis < 3 && box[0] <= box[MOTE_TEXEL_FLOATS]; axis++) {
            float least = bones[12 + axis];
            float most = least;
            for (int column = 0; column < 3; column++) {
                float factor = bones[4 * column + axis];
                least += fminf(factor * box[column], factor * box[MOTE_TEXEL_FLOATS + column]);
                most += fmaxf(factor * box[column], factor * box[MOTE_TEXEL_FLOATS + column]);
            }
            low[axis] = fminf(low[axis], least);
            high[axis] = fmaxf(high[axis], most);
        }
    }
}
