/* Budgets, which limit the particles and GPU memory of effects and instances. */
#include "runtime/scene/budget/assets.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/script/native/binding.h"

static MoteBudget *check_budget(lua_State *L, int index) {
    MoteBudget *budget = mote_handles_find(&check_world(L)->budgets, to_handle(L, index));
    if (budget) return budget;
    raise_message(L, "this budget has been destroyed");
    MOTE_UNREACHABLE();
}

static MoteHandle optional_budget(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? (MoteHandle){0} : check_budget(L, index)->handle;
}

static double check_limit(lua_State *L, int index) {
    double limit = luaL_checknumber(L, index);
    luaL_argcheck(L, limit >= 0, index, "a limit must be 0 or more");
    return limit;
}

static int budget_new(lua_State *L) {
    MoteHandle handle = {0};
    double grace = luaL_optnumber(L, 4, 0);
    raise_on_error(L, mote_budget_create(check_world(L), (MoteUsage){check_limit(L, 2), check_limit(L, 3)}, &handle));
    MoteBudget *budget = mote_handles_find(&check_world(L)->budgets, handle);
    budget->grace = grace;
    push_handle(L, handle);
    return 1;
}

static int budget_destroy(lua_State *L) {
    mote_budget_destroy(check_world(L), check_budget(L, 2));
    return 0;
}

static int effect_set_budget(lua_State *L) {
    mote_effect_set_budget(check_world(L), check_effect(L), optional_budget(L, 3));
    return 0;
}

static int instance_set_budget(lua_State *L) {
    mote_instance_set_budget(check_world(L), check_instance(L), optional_budget(L, 3));
    return 0;
}

/* The asset indices are the keys of a table. */
static int budget_set_assets(lua_State *L) {
    MoteBudget *budget = check_budget(L, 2);
    luaL_checktype(L, 3, LUA_TTABLE);
    budget->asset_indices.count = 0;
    for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1))
        raise_on_error(L, MOTE_PUSH(budget->asset_indices, (uint32_t)lua_tointeger(L, -2)));
    mote_budget_count_assets(check_world(L), budget->handle);
    return 0;
}

static int budget_usage(lua_State *L) {
    MoteUsage usage = mote_budget_usage(check_world(L), check_budget(L, 2));
    lua_pushinteger(L, (lua_Integer)fmin(usage.particles, 0x1p62));
    lua_pushinteger(L, (lua_Integer)usage.bytes);
    return 2;
}

static int take_over_budget(lua_State *L) {
    const MoteBudget *budget = mote_budgets_take_over_budget(check_world(L));
    if (!budget) return 0;
    push_handle(L, budget->handle);
    lua_pushstring(L, budget->passed == MOTE_LIMIT_PARTICLES ? "particles" : "gpu_memory");
    push_handle(L, budget->offender);
    return 3;
}

const luaL_Reg budget_methods[] = {
    {"new_budget", budget_new},
    {"budget_destroy", budget_destroy},
    {"effect_set_budget", effect_set_budget},
    {"instance_set_budget", instance_set_budget},
    {"budget_set_assets", budget_set_assets},
    {"budget_usage", budget_usage},
    {"take_over_budget", take_over_budget},
    {NULL, NULL},
};
