/* Runs the game's scripts under a watchdog, so that a bad save cannot hang the game. */
#include "runtime/script/guard/guard.h"

#include "runtime/script/native/binding.h"
#include "runtime/script/guard/watchdog.h"

enum { ALLOWED_KIBIBYTES = 1 << 20 };

/* After a script's long stay in C, this many instructions are checked one by one. That tells mote's own calls, which
 * are discounted, from the script's others, which are then charged in full. */
enum { CLOSE_CHECKS = 5000 };
static const double LONG_STAY = 0.01;

static const char RAN_TOO_LONG[] = "the script ran too long without returning: is this an endless loop?";
static const char TOOK_TOO_MUCH[] = "the script took over 1 GB of memory without returning: is this an endless loop?";

typedef struct Guard {
    Watchdog watchdog;
    bool armed;
    int kibibytes;    /* in use when it was armed */
    int close_checks; /* that are still to come */
} Guard;

static void hook(lua_State *L, lua_Debug *frame);

#define NEW_WATCHDOG \
    { .hook = hook, .period = WATCHDOG_LONGEST_PERIOD, .discounts_c = true }

static _Thread_local Guard guard = {.watchdog = NEW_WATCHDOG};
static _Thread_local double allowed_seconds = 2;

/* The state that has the guarded library in place, by its registry. */
static _Thread_local const void *guarded_state;

static void check_limits(lua_State *L) {
    if (!guard.armed || guard.watchdog.abort_reason) return;
    if (watchdog_is_out_of_time(&guard.watchdog)) guard.watchdog.abort_reason = RAN_TOO_LONG;
    if (lua_gc(L, LUA_GCCOUNT) - guard.kibibytes > ALLOWED_KIBIBYTES) guard.watchdog.abort_reason = TOOK_TOO_MUCH;
}

static bool is_own(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "S", frame);
    return strncmp(frame->source, OWN_CHUNK, strlen(OWN_CHUNK)) == 0;
}

static void raise_at(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "Sl", frame);
    lua_pushfstring(L, "%s:%d: %s", frame->short_src, frame->currentline, guard.watchdog.abort_reason);
    lua_error(L);
}

static void follow_stays(lua_State *L, lua_Debug *frame) {
    bool is_script = !is_own(L, frame);
    if (is_script && guard.watchdog.last_gap > LONG_STAY) guard.close_checks = CLOSE_CHECKS;
    if (guard.close_checks > 0) guard.close_checks--;
    watchdog_discount(&guard.watchdog, !is_script || guard.close_checks == 0);
    if (guard.close_checks == 0) {
        /* Setting the hook goes through the whole stack, which must not pass for another stay. */
        watchdog_watch(&guard.watchdog, L, false);
        check_limits(L);
    }
    guard.watchdog.last_gap = 0;
}

/* Only the user's instructions fail. mote's own code is left to finish what it is changing. */
static void hook(lua_State *L, lua_Debug *frame) {
    check_limits(L);
    if (guard.watchdog.last_gap > LONG_STAY || guard.close_checks) follow_stays(L, frame);
    watchdog_watch(&guard.watchdog, L, guard.close_checks > 0);
    if (guard.watchdog.abort_reason && !is_own(L, frame)) raise_at(L, frame);
}

bool guard_holds_caller(lua_State *L) {
    lua_Debug frame;
    return guard.armed && !(lua_getstack(L, 1, &frame) && is_own(L, &frame));
}

void guard_check(lua_State *L) {
    check_limits(L);
    if (!guard.watchdog.abort_reason) return;
    watchdog_watch(&guard.watchdog, L, true);
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame); level++) {
        if (lua_getinfo(L, "l", &frame) && frame.currentline > 0 && !is_own(L, &frame)) raise_at(L, &frame);
    }
    lua_pushstring(L, guard.watchdog.abort_reason);
    lua_error(L);
}

void guard_afford(lua_State *L, double seconds, double bytes) {
    if (seconds > allowed_seconds) guard.watchdog.abort_reason = RAN_TOO_LONG;
    if (bytes / 1024 > ALLOWED_KIBIBYTES) guard.watchdog.abort_reason = TOOK_TOO_MUCH;
    guard_check(L);
}

/* Calls the function under the arguments on top of the stack, with the guarded library in place. That is the first
 * upvalue of the function that is running. */
static int call_with_library(lua_State *L, int arguments, int handler) {
    const void *outer = guarded_state;
    guarded_state = lua_topointer(L, LUA_REGISTRYINDEX);
    bool is_outermost = guarded_state != outer;
    if (is_outermost) use_guarded_library(L, lua_upvalueindex(1), true);
    int status = lua_pcall(L, arguments, 1, handler);
    if (is_outermost) use_guarded_library(L, lua_upvalueindex(1), false);
    guarded_state = outer;
    return status;
}

/* Charges a guarded call to the guarded call around it. Setting a hook restarts its count, so a loop of short guarded
 * calls might otherwise never be checked. */
static void return_to(lua_State *L, Guard outer) {
    if (outer.armed) watchdog_stop(&guard.watchdog);
    outer.watchdog.spent += guard.watchdog.abort_reason ? WATCHDOG_LONGEST_CHARGE : guard.watchdog.spent;
    guard = outer;
    if (!guard.armed || guard.watchdog.abort_reason) return;
    guard.watchdog.discounts_c = true;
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
    guard.watchdog.allowed = allowed_seconds;
    watchdog_start(&guard.watchdog);
    watchdog_watch(&guard.watchdog, L, false);
    int status = call_with_library(L, lua_gettop(L) - 2, 1);
    lua_sethook(L, outer_hook, mask, count);
    bool ran_out = guard.watchdog.abort_reason != NULL;
    return_to(L, outer);

    lua_pushboolean(L, status == LUA_OK);
    lua_insert(L, -2);
    lua_pushboolean(L, ran_out);
    return 3;
}

/* guard_many(f, ...) is pcall with one result. It puts the guarded library in place once, for all the guarded calls
 * that `f` makes. */
static int guard_many(lua_State *L) {
    lua_pushboolean(L, call_with_library(L, lua_gettop(L) - 1, 0) == LUA_OK);
    lua_insert(L, -2);
    return 2;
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
    static const luaL_Reg functions[] = {
        {"guard", guard_call},        {"guard_many", guard_many},         {"guard_thread", guard_thread},
        {"out_of_time", out_of_time}, {"set_time_limit", set_time_limit}, {NULL, NULL}};
    push_guarded_library(L);
    luaL_setfuncs(L, functions, 1);
}
