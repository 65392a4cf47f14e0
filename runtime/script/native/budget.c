/* Accounts, which limit the particles and GPU memory of effects and instances. */
#include "runtime/script/native/binding.h"
#include "runtime/scene/budget/usage.h"

static MoteAccount *check_account(lua_State *L, int index) {
    MoteAccount *account = mote_handles_find(&check_world(L)->accounts, to_handle(L, index));
    if (account) return account;
    raise_message(L, "this account has been destroyed");
    __builtin_unreachable();
}

static MoteHandle optional_account(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? (MoteHandle){0} : check_account(L, index)->handle;
}

static double check_limit(lua_State *L, int index) {
    double limit = luaL_checknumber(L, index);
    luaL_argcheck(L, limit >= 0, index, "a limit must be 0 or more");
    return limit;
}

static int account_new(lua_State *L) {
    MoteHandle handle = {0};
    raise_on_error(L, mote_account_create(check_world(L), (MoteUsage){check_limit(L, 2), check_limit(L, 3)}, &handle));
    push_handle(L, handle);
    return 1;
}

static int account_destroy(lua_State *L) {
    mote_account_destroy(check_world(L), check_account(L, 2));
    return 0;
}

static int effect_set_account(lua_State *L) {
    mote_effect_set_account(check_world(L), check_effect(L), optional_account(L, 3));
    return 0;
}

static int instance_set_account(lua_State *L) {
    mote_instance_set_account(check_world(L), check_instance(L), optional_account(L, 3));
    return 0;
}

static int account_usage(lua_State *L) {
    MoteUsage usage = mote_account_usage(check_world(L), check_account(L, 2));
    lua_pushinteger(L, (lua_Integer)fmin(usage.particles, 0x1p62));
    lua_pushinteger(L, (lua_Integer)usage.bytes);
    return 2;
}

static int take_overspent(lua_State *L) {
    const MoteAccount *account = mote_accounts_take_overspent(check_world(L));
    if (!account) return 0;
    push_handle(L, account->handle);
    lua_pushstring(L, account->passed == MOTE_LIMIT_PARTICLES ? "particles" : "gpu_memory");
    push_handle(L, account->culprit);
    return 3;
}

const luaL_Reg account_methods[] = {
    {"account", account_new},
    {"account_destroy", account_destroy},
    {"effect_set_account", effect_set_account},
    {"instance_set_account", instance_set_account},
    {"account_usage", account_usage},
    {"take_overspent", take_overspent},
    {NULL, NULL},
};
