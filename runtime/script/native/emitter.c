/* Emitters, named by their instance's handle and an index from 0. */
#include "runtime/scene/emitter.h"

#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/scene/paged/inspect.h"
#include "runtime/script/native/binding.h"

static uint32_t check_index(lua_State *L) {
    lua_Integer index = luaL_checkinteger(L, 3);
    luaL_argcheck(L, index >= 0 && index < mote_emitter_batch_count(check_instance(L)->effect), 3, "no such emitter");
    return (uint32_t)index;
}

static MoteEmitter *check_emitter(lua_State *L) { return mote_emitter_of(check_instance(L), check_index(L)); }

static int emitter_attach(lua_State *L) {
    MoteWorld *world = check_world(L);
    world->rows_stale = true;
    return raise_on_error(L, mote_emitter_attach(world, check_instance(L), check_index(L), check_node(L, 4)));
}

static int emitter_set_force(lua_State *L) {
    check_vec3(L, 4, check_emitter(L)->force);
    return 0;
}

static int emitter_set_active(lua_State *L) {
    MoteEmitter *emitter = check_emitter(L);
    emitter->active = emitter->resumed = lua_toboolean(L, 4);
    emitter->has_active = true;
    return 0;
}

static int emitter_set_rate(lua_State *L) {
    return raise_on_error(
        L, mote_emitter_set_rate(check_world(L), check_instance(L), check_index(L), luaL_checknumber(L, 4)));
}

/* From a list with a key and four numbers for each. It returns their count. */
static uint32_t read_emit_values(lua_State *L, int index, MoteEmitValue *values) {
    if (lua_isnoneornil(L, index)) return 0;
    luaL_checktype(L, index, LUA_TTABLE);
    lua_Unsigned count = lua_rawlen(L, index) / 5;
    luaL_argcheck(L, count <= MOTE_MAX_EMIT_VALUES, index, "too many values");
    for (lua_Integer i = 0; i < (lua_Integer)count; i++, lua_pop(L, 5)) {
        for (int n = 1; n <= 5; n++) lua_rawgeti(L, index, 5 * i + n);
        values[i].key = (uint32_t)lua_tointeger(L, -5);
        for (int n = 0; n < 4; n++) values[i].numbers[n] = (float)lua_tonumber(L, n - 4);
    }
    return (uint32_t)count;
}

static int emitter_emit(lua_State *L) {
    double position[3];
    double velocity[3] = {0};
    MoteEmitValue values[MOTE_MAX_EMIT_VALUES];
    luaL_checktype(L, 5, LUA_TTABLE);
    numbers_field(L, 5, "velocity", velocity, 3);
    uint32_t value_count = read_emit_values(L, 6, values);
    return raise_on_error(L, mote_emitter_emit(check_world(L), check_instance(L), check_index(L),
                                               luaL_checknumber(L, 4), numbers_field(L, 5, "position", position, 3),
                                               velocity, values, value_count));
}

static int emitter_count(lua_State *L) {
    MoteWorld *world = enter_world(L);
    uint32_t count = 0;
    leave_gl(L, mote_emitter_count(world, check_instance(L), check_index(L), &count));
    lua_pushinteger(L, count);
    return 1;
}

static int emitter_set_muted(lua_State *L) {
    check_instance(L)->effect->batches[check_index(L)].muted = lua_toboolean(L, 4);
    return 0;
}

static int emitter_profile(lua_State *L) {
    const MoteInstance *instance = check_instance(L);
    MoteEmitterBatch *batch = &instance->effect->batches[check_index(L)];
    uint32_t living = mote_count_readbacks_peek_row(enter_world(L), batch, instance->row);
    double milliseconds = 0;
    leave_gl(L, mote_stopwatch_read(&check_world(L)->gpu, &batch->gpu_batch.stopwatch, &milliseconds));
    lua_pushnumber(L, milliseconds);
    if (living == UINT32_MAX) return 1;
    lua_pushinteger(L, living);
    return 2;
}

enum { VECTOR_METATABLE = 5, FIRST_COLUMN };

static void set_vector(lua_State *L, const char *name, const double vector[3]) {
    static const char *const axes[] = {"x", "y", "z"};
    lua_createtable(L, 0, 3);
    for (int i = 0; i < 3; i++) {
        lua_pushnumber(L, vector[i]);
        lua_setfield(L, -2, axes[i]);
    }
    lua_pushvalue(L, VECTOR_METATABLE);
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, name);
}

static void append_particle(void *state, const MoteParticle *particle) {
    lua_State *L = state;
    lua_createtable(L, 0, 5);
    lua_pushinteger(L, particle->id);
    lua_setfield(L, -2, "id");
    lua_pushnumber(L, particle->age);
    lua_setfield(L, -2, "age");
    lua_pushnumber(L, particle->lifetime);
    lua_setfield(L, -2, "lifetime");
    set_vector(L, "position", particle->position);
    set_vector(L, "velocity", particle->velocity);
    lua_Integer first = lua_tointeger(L, FIRST_COLUMN);
    for (lua_Integer column = first; column < particle->column_count; column++) {
        lua_pushnumber(L, particle->columns[column]);
        lua_rawseti(L, -2, column - first + 1);
    }
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* Each particle's columns from the given one on are its list part. */
static int list_particles(lua_State *L) {
    MoteWorld *world = check_world(L);
    luaL_checktype(L, VECTOR_METATABLE, LUA_TTABLE);
    luaL_argcheck(L, luaL_checkinteger(L, FIRST_COLUMN) >= 0, FIRST_COLUMN, "no such column");
    lua_newtable(L);
    raise_on_error(
        L, mote_emitter_visit(world, check_instance(L), check_index(L), luaL_checknumber(L, 4), append_particle, L));
    return 1;
}

static int emitter_particles(lua_State *L) { return call_in_world(L, list_particles); }

const luaL_Reg emitter_methods[] = {
    {"emitter_attach", emitter_attach},
    {"emitter_set_force", emitter_set_force},
    {"emitter_set_active", emitter_set_active},
    {"emitter_set_rate", emitter_set_rate},
    {"emitter_emit", emitter_emit},
    {"emitter_set_muted", emitter_set_muted},
    {"emitter_profile", emitter_profile},
    {"emitter_count", emitter_count},
    {"emitter_particles", emitter_particles},
    {NULL, NULL},
};
