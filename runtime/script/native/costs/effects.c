/* What effects cost, for `world:profile` and for the limit on unused effects. */
#include "runtime/scene/budget/costs.h"
#include "runtime/scene/effect_order.h"
#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/script/native/binding.h"

static void set_integer(lua_State *L, const char *name, double number) {
    lua_pushinteger(L, (lua_Integer)number);
    lua_setfield(L, -2, name);
}

/* Takes a list of effects, and a list with a table for each, which it fills. */
static int profile_effects(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    luaL_checktype(L, 3, LUA_TTABLE);
    MotePeek peek = mote_count_readbacks_begin_peek(enter_world(L));
    mote_context_leave();
    for (lua_Integer i = 1; lua_rawgeti(L, 2, i) != LUA_TNIL; i++, lua_pop(L, 2)) {
        MoteWorld *world = check_world(L);
        const MoteEffect *effect = mote_handles_find(&world->effect_handles, to_handle(L, -1));
        if (lua_rawgeti(L, 3, i) != LUA_TTABLE || !effect) continue;
        mote_costs_begin_count(world);
        MoteEffectMemory memory = mote_effect_memory(world, effect);
        double particles = mote_count_readbacks_peek_effect(world, peek, effect);
        set_integer(L, "instances", effect->rows.count - effect->free_rows.count);
        set_integer(L, "particles", particles);
        set_integer(L, "gpu_bytes", memory.textures + memory.assets + memory.tables + memory.pages);
    }
    return 0;
}

static int begin_count(lua_State *L) {
    mote_costs_begin_count(check_world(L));
    return 0;
}

static int count_effect(lua_State *L) {
    MoteEffectMemory memory = mote_effect_memory(check_world(L), check_effect(L));
    lua_pushnumber(L, memory.textures + memory.tables);
    lua_pushnumber(L, memory.assets);
    lua_pushinteger(L, memory.programs);
    return 3;
}

static int begin_timing(lua_State *L) {
    mote_effect_begin_timing(check_world(L), check_effect(L));
    return 0;
}

/* The effect may have been destroyed. */
static int end_timing(lua_State *L) {
    MoteEffect *effect = mote_handles_find(&check_world(L)->effect_handles, to_handle(L, 2));
    if (effect) mote_effect_end_timing(check_world(L), effect);
    return 0;
}

static int read_timing(lua_State *L) {
    double milliseconds = 0;
    bool has_arrived = mote_stamps_read(&enter_world(L)->shared.stamps, &milliseconds);
    leave_gl(L, MOTE_OK);
    lua_pushnumber(L, milliseconds);
    return has_arrived;
}

/* The first is then simulated and drawn just after the second. */
static int move_effect_after(lua_State *L) {
    MoteWorld *world = check_world(L);
    const MoteEffect *other = mote_handles_find(&world->effect_handles, to_handle(L, 3));
    if (other) mote_effect_move_after(world, check_effect(L), other);
    return 0;
}

const luaL_Reg cost_methods[] = {
    {"profile_effects", profile_effects},
    {"begin_count", begin_count},
    {"count_effect", count_effect},
    {"begin_timing", begin_timing},
    {"end_timing", end_timing},
    {"read_timing", read_timing},
    {"move_effect_after", move_effect_after},
    {NULL, NULL},
};
