/* Nodes. `set_parent` and `position` also take an instance. */
#include "runtime/script/native/binding.h"

static int node_new(lua_State *L) {
    Placement read;
    MoteHandle handle = {0};
    check_placement(L, 2, &read);
    raise_on_error(L, mote_world_add_node(check_world(L), read.placement, &handle));
    push_handle(L, handle);
    return 1;
}

static int node_destroy(lua_State *L) {
    MoteWorld *world = check_world(L);
    check_node(L, 2);
    mote_world_remove_node(world, to_handle(L, 2));
    world->rows_stale = true;
    return 0;
}

static int node_set_parent(lua_State *L) {
    MoteWorld *world = check_world(L);
    world->rows_stale = true;
    return raise_on_error(L, mote_node_set_parent(check_node(L, 2), world->tick, check_node(L, 3)));
}

static int node_child_addresses(lua_State *L) {
    MoteNode *node = check_node(L, 2);
    lua_newtable(L);
    for (MoteNode *child = node->first_child; child; child = child->next_sibling) {
        lua_pushboolean(L, true);
        lua_rawsetp(L, -2, child);
    }
    return 1;
}

static int node_position(lua_State *L) {
    const MotePose *pose = mote_node_pose(check_node(L, 2));
    for (int i = 0; i < 3; i++) lua_pushnumber(L, pose->position[i]);
    return 3;
}

static int node_rotation(lua_State *L) {
    versor rotation;
    mote_pose_rotation(*mote_node_pose(check_node(L, 2)), rotation);
    for (int i = 0; i < 4; i++) lua_pushnumber(L, rotation[i]);
    return 4;
}

const luaL_Reg node_methods[] = {
    {"node", node_new},
    {"node_destroy", node_destroy},
    {"set_parent", node_set_parent},
    {"position", node_position},
    {"rotation", node_rotation},
    {"child_addresses", node_child_addresses},
    {NULL, NULL},
};
