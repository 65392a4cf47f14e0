#include "runtime/gpu/gl/reset.h"
#include "runtime/script/native/binding.h"

/* Set in a handle that names an instance, so that a call which moves things takes both kinds. */
#define INSTANCE_BIT ((lua_Integer)1 << 31)

int raise_message(lua_State *L, const char *message) {
    mote_context_leave();
    lua_pushstring(L, message);
    push_private_require(L, NULL);
    lua_pushliteral(L, "runtime.base.errors");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "raise");
    lua_pushliteral(L, "%s");
    lua_pushvalue(L, -4);
    lua_call(L, 2, 0);
    return 0;
}

int raise_on_error(lua_State *L, MoteStatus status) { return status == MOTE_OK ? 0 : raise_message(L, mote_failure()); }

static void *check_alive(lua_State *L, void *object, const char *message) {
    if (object) return object;
    raise_message(L, message);
    MOTE_UNREACHABLE();
}

MoteWorld *check_world(lua_State *L) {
    return check_alive(L, *(MoteWorld **)luaL_checkudata(L, 1, WORLD_TYPE), "this world has been destroyed");
}

MoteWorld *enter_world(lua_State *L) {
    MoteWorld *world = check_world(L);
    raise_on_error(L, mote_world_enter(world));
    return world;
}

/* A reset of the GPU is the cause of whatever else has failed, and spoils what has not. */
int leave_gl(lua_State *L, MoteStatus status) {
    MoteStatus reset = mote_reset_status(mote_context_entered());
    mote_context_leave();
    return raise_on_error(L, reset == MOTE_OK ? status : reset);
}

int call_in_world(lua_State *L, lua_CFunction body) {
    bool pauses = enter_world(L)->gpu.context.features.is_hosts && lua_gc(L, LUA_GCISRUNNING) == 1;
    if (pauses) lua_gc(L, LUA_GCSTOP);
    lua_pushcfunction(L, body);
    lua_insert(L, 1);
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    MoteStatus reset = mote_reset_status(mote_context_entered());
    mote_context_leave();
    if (pauses) lua_gc(L, LUA_GCRESTART);
    raise_on_error(L, reset);
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

MoteTarget *check_target(lua_State *L, int index) {
    return check_alive(L, *(MoteTarget **)luaL_checkudata(L, index, TARGET_TYPE), "this target has been destroyed");
}

MoteHandle to_handle(lua_State *L, int index) {
    lua_Unsigned bits = (lua_Unsigned)luaL_optinteger(L, index, 0);
    return (MoteHandle){(uint32_t)(bits & (INSTANCE_BIT - 1)), (uint32_t)(bits >> 32)};
}

static lua_Integer handle_bits(MoteHandle handle) {
    return (lua_Integer)((lua_Unsigned)handle.generation << 32 | handle.index);
}

void push_handle(lua_State *L, MoteHandle handle) { lua_pushinteger(L, handle_bits(handle)); }

void push_instance(lua_State *L, MoteHandle handle) { lua_pushinteger(L, handle_bits(handle) | INSTANCE_BIT); }

MoteEffect *check_effect(lua_State *L) {
    return check_alive(L, mote_handles_find(&check_world(L)->effect_handles, to_handle(L, 2)),
                       "this effect has been unloaded");
}

static const char NO_INSTANCE[] = "this instance has been destroyed";

MoteInstance *check_instance(lua_State *L) {
    return check_alive(L, mote_handles_find(&check_world(L)->instances, to_handle(L, 2)), NO_INSTANCE);
}

MoteNode *find_node(lua_State *L, MoteWorld *world, int index) {
    if (!(luaL_checkinteger(L, index) & INSTANCE_BIT)) return mote_handles_find(&world->nodes, to_handle(L, index));
    MoteInstance *instance = mote_handles_find(&world->instances, to_handle(L, index));
    return instance ? &instance->node : NULL;
}

MoteNode *check_node(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return NULL;
    return check_alive(L, find_node(L, check_world(L), index),
                       lua_tointeger(L, index) & INSTANCE_BIT ? NO_INSTANCE : "this node has been destroyed");
}

void check_numbers(lua_State *L, int first, double *numbers, int count) {
    for (int i = 0; i < count; i++) numbers[i] = luaL_checknumber(L, first + i);
}

void check_vec3(lua_State *L, int first, vec3 vector) {
    for (int i = 0; i < 3; i++) vector[i] = (float)luaL_checknumber(L, first + i);
}

double number_field(lua_State *L, int index, const char *name) {
    lua_getfield(L, index, name);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

bool boolean_field(lua_State *L, int index, const char *name) {
    lua_getfield(L, index, name);
    bool truth = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return truth;
}

const double *numbers_field(lua_State *L, int index, const char *name, double *numbers, int count) {
    bool given = lua_getfield(L, index, name) == LUA_TTABLE;
    for (int i = 0; given && i < count; i++) {
        lua_geti(L, -1, i + 1);
        numbers[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return given ? numbers : NULL;
}

void check_placement(lua_State *L, int index, Placement *read) {
    luaL_checktype(L, index + 1, LUA_TTABLE);
    read->placement = (MotePlacement){
        .parent = check_node(L, index),
        .position = numbers_field(L, index + 1, "position", read->position, 3),
        .rotation = numbers_field(L, index + 1, "rotation", read->rotation, 4),
        .scale = numbers_field(L, index + 1, "scale", read->scale, 3),
    };
}

void note_outside_memory(lua_State *L, size_t bytes) {
    int kibibytes = (int)(bytes / 1024);
    if (kibibytes > 0 && lua_gc(L, LUA_GCISRUNNING)) lua_gc(L, LUA_GCSTEP, kibibytes);
}

void define_type(lua_State *L, const char *name, const luaL_Reg *methods, lua_CFunction finalize) {
    luaL_newmetatable(L, name);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, finalize);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
}
