/* Runs the game's scripts under a watchdog, so that a bad save cannot hang the game. */
#include "runtime/script/native/binding.h"
#include "runtime/script/native/watchdog.h"

enum { ALLOWED_KIBIBYTES = 1 << 20 };

typedef struct Guard {
    Watchdog watchdog;
    bool armed;
    int kibibytes; /* in use when it was armed */
} Guard;

static void hook(lua_State *L, lua_Debug *frame);

#define NEW_WATCHDOG \
    { .hook = hook, .period = WATCHDOG_LONGEST_PERIOD, .discounts_c = true }

static _Thread_local Guard guard = {.watchdog = NEW_WATCHDOG};
static _Thread_local double allowed_seconds = 2;

static void check_limits(lua_State *L) {
    if (!guard.armed || guard.watchdog.abort_reason) return;
    if (watchdog_is_out_of_time(&guard.watchdog))
        guard.watchdog.abort_reason = "the script ran too long without returning: is this an endless loop?";
    if (lua_gc(L, LUA_GCCOUNT) - guard.kibibytes > ALLOWED_KIBIBYTES)
        guard.watchdog.abort_reason = "the script took over 1 GB of memory without returning: is this an endless loop?";
}

/* Only the user's instructions fail. mote's own code is left to finish what it is changing. */
static void hook(lua_State *L, lua_Debug *frame) {
    check_limits(L);
    watchdog_watch(&guard.watchdog, L, false);
    if (!guard.watchdog.abort_reason) return;
    lua_getinfo(L, "Sl", frame);
    if (strncmp(frame->source, OWN_CHUNK, strlen(OWN_CHUNK)) == 0) return;
    lua_pushfstring(L, "%s:%d: %s", frame->short_src, frame->currentline, guard.watchdog.abort_reason);
    lua_error(L);
}

/* Charges a guarded call to the guarded call around it. Setting a hook restarts its count, so a loop of short guarded
 * calls might otherwise never be checked. */
static void return_to(lua_State *L, Guard outer) {
    if (outer.armed) watchdog_stop(&guard.watchdog);
    outer.watchdog.left -=
        guard.watchdog.abort_reason ? WATCHDOG_LONGEST_CHARGE : allowed_seconds - guard.watchdog.left;
    guard = outer;
    if (!guard.armed || guard.watchdog.abort_reason) return;
    watchdog_start(&guard.watchdog);
    check_limits(L);
    if (guard.watchdog.abort_reason) watchdog_watch(&guard.watchdog, L, true);
}

/* guard(handler, f, ...) is xpcall with one result, and a third that says whether time ran out. */
static int guard_call(lua_State *L) {
    check_limits(L);
    Guard outer = guard;
    lua_Hook outer_hook = lua_gethook(L);
    int mask = lua_gethookmask(L);
    int count = lua_gethookcount(L);
    guard = (Guard){.watchdog = NEW_WATCHDOG, .armed = true, .kibibytes = lua_gc(L, LUA_GCCOUNT)};
    guard.watchdog.left = allowed_seconds;
    watchdog_start(&guard.watchdog);
    watchdog_watch(&guard.watchdog, L, false);
    int status = lua_pcall(L, lua_gettop(L) - 2, 1, 1);
    lua_sethook(L, outer_hook, mask, count);
    bool ran_out = guard.watchdog.abort_reason != NULL;
    return_to(L, outer);

    lua_pushboolean(L, status == LUA_OK);
    lua_insert(L, -2);
    lua_pushboolean(L, ran_out);
    return 3;
}

static int guard_thread(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    watchdog_watch(&guard.watchdog, lua_tothread(L, 1), false);
    return 0;
}

static int out_of_time(lua_State *L) {
    lua_pushboolean(L, guard.watchdog.abort_reason != NULL);
    return 1;
}

/* For the specs, which would otherwise wait for each endless loop. It gives the limit that it replaces. */
static int set_time_limit(lua_State *L) {
    double seconds = luaL_checknumber(L, 1);
    lua_pushnumber(L, allowed_seconds);
    allowed_seconds = seconds;
    return 1;
}

void open_guard(lua_State *L) {
    static const luaL_Reg functions[] = {{"guard", guard_call},
                                         {"guard_thread", guard_thread},
                                         {"out_of_time", out_of_time},
                                         {"set_time_limit", set_time_limit},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
