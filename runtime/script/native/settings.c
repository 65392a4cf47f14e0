/* Reads and writes what has been set on a world, an instance or an emitter, so that changes can be taken back. The
 * writes have none of the side effects of the calls that a script makes. */
#include "runtime/scene/emitter.h"
#include "runtime/scene/instance.h"
#include "runtime/script/native/binding.h"

static MoteEmitter *check_emitter(lua_State *L) {
    const MoteInstance *instance = check_instance(L);
    lua_Integer index = luaL_checkinteger(L, 3);
    luaL_argcheck(L, index >= 0 && index < mote_emitter_batch_count(instance->effect), 3, "no such emitter");
    return mote_emitter_of(instance, (uint32_t)index);
}

static int instance_flags(lua_State *L) {
    const MoteInstance *instance = check_instance(L);
    lua_pushboolean(L, instance->hidden);
    lua_pushboolean(L, instance->stopped);
    return 2;
}

static int set_stopped(lua_State *L) {
    check_instance(L)->stopped = lua_toboolean(L, 3);
    return 0;
}

/* Its emitters' clocks stay as they are. */
static int add_time(lua_State *L) {
    MoteInstance *instance = check_instance(L);
    double seconds = luaL_checknumber(L, 3);
    instance->time += seconds;
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++)
        mote_emitter_of(instance, i)->clock_offset -= seconds;
    return 0;
}

/* It follows the definition's default again. */
static int unset_param(lua_State *L) {
    MoteInstance *instance = check_instance(L);
    const MoteDefinition *definition = &instance->effect->definition;
    lua_Integer index = luaL_checkinteger(L, 3);
    luaL_argcheck(L, index >= 0 && index < definition->params.count, 3, "no such param");
    raise_on_error(L, mote_instance_set_param(check_world(L), instance, (uint32_t)index,
                                              definition->params.items[index].initial.value));
    instance->params[index].set = false;
    return 0;
}

/* `rate` and `active` are nil where the definition's apply. */
static int emitter_settings(lua_State *L) {
    const MoteEmitter *emitter = check_emitter(L);
    lua_createtable(L, 0, 4);
    if (emitter->has_rate) {
        lua_pushnumber(L, emitter->rate);
        lua_setfield(L, -2, "rate");
    }
    if (emitter->has_active) {
        lua_pushboolean(L, emitter->active);
        lua_setfield(L, -2, "active");
    }
    lua_pushboolean(L, emitter->resumed);
    lua_setfield(L, -2, "resumed");
    lua_createtable(L, 3, 0);
    for (int i = 0; i < 3; i++) {
        lua_pushnumber(L, emitter->force[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "force");
    return 1;
}

static int set_emitter_settings(lua_State *L) {
    MoteEmitter *emitter = check_emitter(L);
    luaL_checktype(L, 4, LUA_TTABLE);
    emitter->has_rate = lua_getfield(L, 4, "rate") != LUA_TNIL;
    emitter->rate = lua_tonumber(L, -1);
    emitter->has_active = lua_getfield(L, 4, "active") != LUA_TNIL;
    emitter->active = lua_toboolean(L, -1);
    emitter->resumed = boolean_field(L, 4, "resumed");
    double force[3] = {0};
    numbers_field(L, 4, "force", force, 3);
    for (int i = 0; i < 3; i++) emitter->force[i] = (float)force[i];
    return 0;
}

/* Ends its particles. Its schedule goes on. */
static int emitter_empty(lua_State *L) {
    check_emitter(L);
    const MoteInstance *instance = check_instance(L);
    mote_emitter_empty(check_world(L), &instance->effect->batches[lua_tointeger(L, 3)], instance->row);
    return 0;
}

static MoteNode *check_address(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TLIGHTUSERDATA);
    return lua_touserdata(L, index);
}

/* copy_placement(from, to) takes the addresses of two nodes. The second jumps to the first one's parent and place. */
static int copy_placement(lua_State *L) {
    MoteWorld *world = check_world(L);
    const MoteNode *from = check_address(L, 2);
    MoteNode *to = check_address(L, 3);
    raise_on_error(L, mote_node_set_parent(to, world->tick, from->parent));
    to->local = from->local;
    mote_node_teleport(to, world->tick, from->local.position);
    to->offset = from->offset;
    to->detached = from->detached;
    world->rows_stale = true;
    return 0;
}

/* Its force, its gravity and its quality. */
static int world_settings(lua_State *L) {
    const MoteWorld *world = check_world(L);
    for (int i = 0; i < 3; i++) lua_pushnumber(L, world->force[i]);
    for (int i = 0; i < 3; i++) lua_pushnumber(L, world->gravity[i]);
    lua_pushnumber(L, world->quality);
    return 7;
}

const luaL_Reg settings_methods[] = {
    {"world_settings", world_settings},
    {"instance_flags", instance_flags},
    {"set_stopped", set_stopped},
    {"add_time", add_time},
    {"unset_param", unset_param},
    {"emitter_settings", emitter_settings},
    {"set_emitter_settings", set_emitter_settings},
    {"emitter_empty", emitter_empty},
    {"copy_placement", copy_placement},
    {NULL, NULL},
};
