/* Stops a user's script that never returns, so that a bad save cannot hang the game. */
#include "runtime/os/clock.h"
#include "runtime/script/native/binding.h"

enum { INSTRUCTIONS_PER_CHECK = 200, ALLOWED_KIBIBYTES = 1 << 20 };

/* A gap between checks that is longer than this was spent in C, most often compiling shaders. It is charged at a
 * tenth, and no more than LONGEST_CHARGE, which also forgives a process that was suspended. */
static const double LUA_GAP = 1e-3;
static const double LONGEST_CHARGE = 0.1;

typedef struct Guard {
    bool armed;
    double checked, spent;
    int kibibytes; /* in use when it was armed */
    const char *verdict;
} Guard;

static _Thread_local Guard guard;
static _Thread_local double allowed_seconds = 2;

static void check(lua_State *L, lua_Debug *frame);

static void check_every(lua_State *L, int instructions) { lua_sethook(L, check, LUA_MASKCOUNT, instructions); }

static void charge(lua_State *L) {
    double now = mote_steady_seconds();
    double gap = now - guard.checked;
    guard.checked = now;
    guard.spent += gap < LUA_GAP ? gap : fmin(LUA_GAP + gap / 10, LONGEST_CHARGE);
    if (guard.spent > allowed_seconds)
        guard.verdict = "the script ran too long without returning: is this an endless loop?";
    if (lua_gc(L, LUA_GCCOUNT) - guard.kibibytes > ALLOWED_KIBIBYTES) {
        guard.verdict = "the script took over 1 GB of memory without returning: is this an endless loop?";
    }
}

static void check(lua_State *L, lua_Debug *frame) {
    if (guard.armed && !guard.verdict) charge(L);
    if (!guard.verdict) {
        if (lua_gethookcount(L) == 1) check_every(L, INSTRUCTIONS_PER_CHECK);
        return;
    }
    /* From here on each of the user's instructions fails, so no pcall can swallow the error. mote's own code is left
     * to finish what it is changing. */
    check_every(L, 1);
    lua_getinfo(L, "Sl", frame);
    if (strncmp(frame->source, OWN_CHUNK, strlen(OWN_CHUNK)) == 0) return;
    lua_pushfstring(L, "%s:%d: %s", frame->short_src, frame->currentline, guard.verdict);
    lua_error(L);
}

/* guard(handler, f, ...) is xpcall with one result, and a third that says whether time ran out. */
static int guard_call(lua_State *L) {
    if (guard.armed && !guard.verdict) charge(L);
    Guard outer = guard;
    lua_Hook hook = lua_gethook(L);
    int mask = lua_gethookmask(L);
    int count = lua_gethookcount(L);
    guard = (Guard){.armed = true, .checked = mote_steady_seconds(), .kibibytes = lua_gc(L, LUA_GCCOUNT)};
    check_every(L, INSTRUCTIONS_PER_CHECK);
    int status = lua_pcall(L, lua_gettop(L) - 2, 1, 1);
    lua_sethook(L, hook, mask, count);
    bool ran_out = guard.verdict != NULL;
    if (outer.armed && !ran_out) charge(L);
    double spent = guard.spent;
    guard = outer;
    /* Setting a hook restarts its count, so a loop of short guarded calls might otherwise never be checked. */
    if (guard.armed && !guard.verdict) {
        guard.checked = mote_steady_seconds();
        guard.spent += ran_out ? LONGEST_CHARGE : spent;
        charge(L);
        if (guard.verdict) check_every(L, 1);
    }

    lua_pushboolean(L, status == LUA_OK);
    lua_insert(L, -2);
    lua_pushboolean(L, ran_out);
    return 3;
}

static int guard_thread(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    check_every(lua_tothread(L, 1), INSTRUCTIONS_PER_CHECK);
    return 0;
}

static int out_of_time(lua_State *L) {
    lua_pushboolean(L, guard.verdict != NULL);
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
