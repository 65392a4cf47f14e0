/* Props. A prop's handle is a node's, so the calls in node.c move it. */
#include "runtime/scene/props.h"
#include "runtime/script/native/binding.h"

static MoteProp *check_prop(lua_State *L) {
    MoteProp *prop = mote_prop_find(check_world(L), to_handle(L, 2));
    if (!prop) raise_message(L, "this prop has been destroyed");
    return prop;
}

static int prop_new(lua_State *L) {
    static const char *const shapes[] = {[PROP_PLANE] = "plane",         [PROP_BOX] = "box",
                                         [PROP_SPHERE] = "sphere",       [PROP_MESH] = "mesh",
                                         [PROP_HEIGHTMAP] = "heightmap", NULL};
    Placement read;
    MoteHandle handle = {0};
    check_placement(L, 2, &read);
    MotePropShape prop_shape = {.uniforms.shape = (uint32_t)luaL_checkoption(L, 4, NULL, shapes)};
    check_vec3(L, 5, prop_shape.uniforms.size);
    leave_gl(L, mote_prop_add(enter_world(L), read.placement, &prop_shape, &handle));
    push_handle(L, handle);
    return 1;
}

static int prop_destroy(lua_State *L) {
    mote_prop_remove(check_world(L), check_prop(L));
    return 0;
}

static int prop_set_color(lua_State *L) {
    vec3 color;
    check_vec3(L, 3, color);
    mote_prop_shape_set_color(&check_prop(L)->prop_shape, color);
    return 0;
}

static int prop_set_hidden(lua_State *L) {
    check_prop(L)->hidden = lua_toboolean(L, 3);
    return 0;
}

static int prop_set_source(lua_State *L) {
    MotePropShape *prop_shape = &check_prop(L)->prop_shape;
    prop_shape->uniforms.asset_index = (uint32_t)luaL_checkinteger(L, 3);
    for (int i = 0; i < 2; i++) prop_shape->counts[i] = (uint32_t)luaL_optinteger(L, 4 + i, 0);
    return 0;
}

static int prop_to_world(lua_State *L) {
    const MotePose *pose = mote_node_pose(check_node(L, 2));
    double point[3];
    double turned[3];
    for (int i = 0; i < 3; i++) point[i] = luaL_checknumber(L, 3 + i);
    mote_pose_turn(pose, point, turned);
    for (int i = 0; i < 3; i++) lua_pushnumber(L, pose->position[i] + turned[i]);
    return 3;
}

static int world_reads_depth(lua_State *L) {
    lua_pushboolean(L, mote_world_reads_depth(check_world(L)));
    return 1;
}

const luaL_Reg prop_methods[] = {
    {"prop", prop_new},
    {"prop_destroy", prop_destroy},
    {"prop_set_color", prop_set_color},
    {"prop_set_hidden", prop_set_hidden},
    {"prop_set_source", prop_set_source},
    {"prop_to_world", prop_to_world},
    {"reads_depth", world_reads_depth},
    {NULL, NULL},
};
