/* Meshes from the host's memory. Their arrays go to Lua as the bytes that a mesh keeps, and never as tables. */
#include <string.h>

#include "bindings/c/marshal/call.h"
#include "runtime/assets/packed_mesh.h"

static const StructMember RESERVED[] = {END_OF(MoteMeshDesc)};

static uint32_t count_of(const void *array, size_t count) {
    return !array ? 0 : count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

static float number_at(const void *array, MoteMeshList list, size_t index) {
    if (list == MOTE_MESH_TRIANGLES) return (float)((const uint32_t *)array)[index];
    return list == MOTE_MESH_JOINTS ? (float)((const uint16_t *)array)[index] : ((const float *)array)[index];
}

static void pass_mesh_desc(lua_State *L, const Call *call, const Part *part) {
    const MoteMeshDesc *desc = part->in;
    push_struct(L, call->session, RESERVED, desc);
    lua_pop(L, 1);
    if (!desc->positions || !desc->triangles)
        refuse(L, MOTE_ERROR_NULL_POINTER, "%s: a mesh needs positions and triangles", call->function);
    const void *const arrays[MOTE_MESH_LISTS] = {desc->positions, desc->triangles, desc->uvs,
                                                 desc->normals,   desc->joints,    desc->weights};
    MotePackedMeshHeader header = {.first_index = 0};
    for (int list = 0; list < MOTE_MESH_LISTS; list++)
        header.counts[list] =
            count_of(arrays[list], list == MOTE_MESH_TRIANGLES ? desc->triangle_count : desc->vertex_count);
    if (mote_packed_mesh_check_counts(header.counts) != MOTE_OK)
        refuse(L, MOTE_ERROR_BAD_ARGUMENT, "%s: %s", call->function, mote_failure());

    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    luaL_addlstring(&buffer, (const char *)&header, sizeof header);
    for (int list = 0; list < MOTE_MESH_LISTS; list++) {
        size_t count = (size_t)header.counts[list] * mote_mesh_list_widths[list];
        char *bytes = luaL_prepbuffsize(&buffer, count * sizeof(float));
        for (size_t i = 0; i < count; i++)
            memcpy(bytes + i * sizeof(float), &(float){number_at(arrays[list], (MoteMeshList)list, i)}, sizeof(float));
        luaL_addsize(&buffer, count * sizeof(float));
    }
    luaL_pushresult(&buffer);
}

MoteResult mote_make_mesh(MoteWorldId world, const MoteMeshDesc *desc, MoteMeshId *mesh) {
    return CALL(world, world, "make_mesh", {.carry = pass_mesh_desc, .what = "desc", .in = desc}, TO(take_id, mesh));
}

MoteResult mote_make_built_in_mesh(MoteWorldId world, const char *kind, MoteValues fields, MoteMeshId *mesh) {
    return CALL(world, world, "make_built_in_mesh", STRING(kind), VALUES(fields), TO(take_id, mesh));
}

/* No mesh names a bone past the limit, so the matrices after it are not read. */
MoteResult mote_set_mesh_bones(MoteMeshId mesh, const float *matrices, size_t count) {
    size_t bytes = sizeof(float) * MOTE_BONE_FLOATS * (count < MOTE_MAX_BONES ? count : MOTE_MAX_BONES);
    return CALL(mesh, mesh, "set_bones", BYTES(matrices, bytes));
}

MoteResult mote_bind_mesh(MoteInstanceId instance, const char *name, MoteMeshId mesh) {
    MoteValue value = mote_mesh(name, mesh);
    return CALL(instance, instance, "bind_mesh", STRING(name), VALUE(value));
}

MoteResult mote_destroy_mesh(MoteMeshId mesh) { return CALL0(mesh, mesh, "destroy"); }
