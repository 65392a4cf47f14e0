/* A world's own forces and colliders. */
#include "runtime/scene/world_physics.h"

#include "runtime/script/native/binding.h"

static MoteSurrounding *check_surrounding(lua_State *L) {
    MoteSurrounding *found = mote_world_physics_find(check_world(L), to_handle(L, 2));
    if (found) return found;
    raise_message(L, "this force or collider has been destroyed");
    MOTE_UNREACHABLE();
}

static int surrounding_new(lua_State *L) {
    MoteHandle handle = {0};
    MotePhysicsCategory category = lua_toboolean(L, 2) ? MOTE_COLLIDER : MOTE_FORCE;
    raise_on_error(L, mote_world_physics_add(check_world(L), category, lua_toboolean(L, 3), check_node(L, 4), &handle));
    mote_world_physics_find(check_world(L), handle)->gives_way = lua_toboolean(L, 5);
    push_handle(L, handle);
    return 1;
}

static int surrounding_set(lua_State *L) {
    MoteSurrounding *surrounding = check_surrounding(L);
    size_t bytes = 0;
    const char *values = luaL_checklstring(L, 3, &bytes);
    luaL_argcheck(L, bytes == sizeof surrounding->values, 3, "not the values of a Surrounding");
    memcpy(surrounding->values, values, bytes);
    return 0;
}

static int surrounding_attach(lua_State *L) {
    return raise_on_error(L, mote_node_set_parent(&check_surrounding(L)->node, check_world(L)->tick, check_node(L, 3)));
}

static int surrounding_destroy(lua_State *L) {
    check_surrounding(L);
    mote_world_physics_remove(check_world(L), to_handle(L, 2));
    return 0;
}

const luaL_Reg world_physics_methods[] = {
    {"surrounding", surrounding_new},
    {"surrounding_set", surrounding_set},
    {"surrounding_attach", surrounding_attach},
    {"surrounding_destroy", surrounding_destroy},
    {NULL, NULL},
};
