/* The host's hold on a guest. */
#include "runtime/script/mods/sandbox/marshal.h"

#define SANDBOX_TYPE "mote.core.sandbox"

enum { DEEPEST_FRAME = 200, LONGEST_TRACEBACK = 16 };

/* Its address is the registry's key for the owner of the innermost guest that is running, or for false. */
static const char RUNNING_OWNER;

static const char CLOSED[] = "it has been turned off";

static bool find_frame(lua_State *thread, int *level, lua_Debug *frame) {
    for (; *level < DEEPEST_FRAME && lua_getstack(thread, *level, frame); ++*level) {
        lua_getinfo(thread, "Sl", frame);
        if (frame->currentline > 0 && frame->source[0] == '@') return true;
    }
    return false;
}

/* A function is named by its caller, and the names in mote's own code would mean nothing to a mod's author. */
static const char *name_of(lua_State *thread, int level, lua_Debug *frame) {
    lua_Debug caller;
    if (!lua_getstack(thread, level + 1, &caller)) return "";
    lua_getinfo(thread, "S", &caller);
    lua_getinfo(thread, "n", frame);
    return caller.source[0] == '@' && frame->name ? frame->name : "";
}

/* It allocates nothing, since the guest may have run out of memory. */
static void note_traceback(Traceback *traceback, lua_State *thread) {
    lua_Debug frame;
    traceback->bytes = 0;
    traceback->is_cut = false;
    for (int level = 0, count = 0; !traceback->is_cut && find_frame(thread, &level, &frame); level++, count++) {
        size_t room = sizeof traceback->text - traceback->bytes;
        int bytes = snprintf(traceback->text + traceback->bytes, room, "%s%c%d%c%d%c%.64s", frame.source + 1, 0,
                             frame.currentline, 0, frame.linedefined, 0, name_of(thread, level, &frame));
        traceback->is_cut = count == LONGEST_TRACEBACK || bytes < 0 || (size_t)bytes >= room;
        if (!traceback->is_cut) traceback->bytes += (size_t)bytes + 1;
    }
}

void note_place(Sandbox *box, lua_State *thread) {
    lua_Debug frame;
    int level = 0;
    if (box->watchdog.abort_reason || !find_frame(thread, &level, &frame)) return;
    size_t bytes = MOTE_MIN(frame.srclen - 1, sizeof box->file - 1);
    memcpy(box->file, frame.source + 1, bytes);
    box->file[bytes] = '\0';
    box->line = frame.currentline;
    note_traceback(&box->traceback, thread);
}

static Sandbox *check_sandbox(lua_State *L) { return luaL_checkudata(L, 1, SANDBOX_TYPE); }

static void close_if_idle(Sandbox *box) {
    if (!box->is_closing || box->depth > 0 || !box->state) return;
    lua_close(box->state);
    box->state = box->running = NULL;
    MOTE_FREE(box->payload);
}

/* One that is in a call stops at its next instruction, and is closed when that call is over. */
static int sandbox_close(lua_State *L) {
    Sandbox *box = check_sandbox(L);
    box->is_closing = true;
    if (!box->watchdog.abort_reason) box->watchdog.abort_reason = CLOSED;
    close_if_idle(box);
    return 0;
}

static int note_error(lua_State *guest) {
    Sandbox *box = sandbox_of(guest);
    if (!box->is_blamed) note_place(box, guest);
    box->is_blamed = false;
    return 1;
}

/* The sandbox is at index 1 of the host's frame, where `call_host` finds it. */
static bool run_guest(Sandbox *box, lua_State *L, lua_CFunction work) {
    lua_State *guest = box->running;
    lua_State *outer = box->host;
    if (!lua_checkstack(guest, 2)) {
        box->watchdog.abort_reason = "its calls nest too deep";
        return false;
    }
    int top = lua_gettop(guest);
    box->host = L;
    box->line = 0;
    box->is_blamed = false;
    if (box->depth++ == 0) watchdog_start(&box->watchdog);
    lua_pushcfunction(guest, note_error);
    lua_pushcfunction(guest, work);
    bool ok = lua_pcall(guest, 0, 0, top + 1) == LUA_OK;
    if (!ok) note_message(box, guest);
    lua_settop(guest, top);
    if (--box->depth == 0) watchdog_stop(&box->watchdog);
    box->host = outer;
    close_if_idle(box);
    return ok && !box->watchdog.abort_reason;
}

/* The key is always in the registry, so no lack of memory can keep the outer owner from being put back. */
static bool run_as_innermost(Sandbox *box, lua_State *L, lua_CFunction work) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &RUNNING_OWNER);
    lua_getiuservalue(L, 1, OWNER_VALUE);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &RUNNING_OWNER);
    bool ok = run_guest(box, L, work);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &RUNNING_OWNER);
    return ok;
}

static int running_sandbox_owner(lua_State *L) {
    return lua_rawgetp(L, LUA_REGISTRYINDEX, &RUNNING_OWNER) != LUA_TBOOLEAN;
}

/* Moves the host's collector on, as if this much had been allocated, or else back. */
static void shift_collector(lua_State *L, int kibibytes) {
    if (lua_gc(L, LUA_GCISRUNNING) == 1) lua_gc(L, LUA_GCSTEP, kibibytes);
}

static int push_outcome(Sandbox *box, lua_State *L, bool ok) {
    lua_pushboolean(L, ok);
    if (ok) return 1 + marshal_read(box, L, 2);
    lua_pushstring(L, box->watchdog.abort_reason ? box->watchdog.abort_reason : box->message);
    lua_pushboolean(L, box->watchdog.abort_reason != NULL);
    lua_pushstring(L, box->line ? box->file : NULL);
    lua_pushinteger(L, box->line);
    lua_pushboolean(L, box->watchdog.abort_reason == RAN_TOO_LONG);
    lua_pushlstring(L, box->traceback.text, box->line ? box->traceback.bytes : 0);
    lua_pushboolean(L, box->traceback.is_cut);
    return 8;
}

/* Gives true and the results. Or else it gives false, a message, whether the guest may run no more, a file, a line,
 * whether time ran out, and a Traceback's text and `is_cut`. The host's collector has the whole game's data to go
 * through, so it waits until the guest's clock has stopped. Stopping it would not do: a restart loses its pace, and
 * starts a collection. */
static int cross(lua_State *L, lua_CFunction work) {
    enum { POSTPONED_KIBIBYTES = 64 << 10 };
    Sandbox *box = check_sandbox(L);
    lua_getiuservalue(L, 1, ENDPOINT_VALUE);
    lua_insert(L, 2);
    if (!box->watchdog.abort_reason) marshal_write(box, L, 2, 3, lua_gettop(L), false);
    lua_settop(L, 2);
    bool is_outermost = box->depth == 0;
    if (is_outermost) shift_collector(L, -POSTPONED_KIBIBYTES);
    int results = push_outcome(box, L, !box->watchdog.abort_reason && run_as_innermost(box, L, work));
    if (is_outermost) shift_collector(L, POSTPONED_KIBIBYTES);
    return results;
}

static int sandbox_start(lua_State *L) { return cross(L, guest_start); }
static int sandbox_call(lua_State *L) { return cross(L, guest_call); }
static int sandbox_copy_function(lua_State *L) { return cross(L, guest_copy_function); }

/* allow(seconds, longest, pause_after) starts its clock afresh. It gives the seconds that had been spent, and their
 * longest stretch. */
static int sandbox_allow(lua_State *L) {
    Sandbox *box = check_sandbox(L);
    Watchdog *watchdog = &box->watchdog;
    if (box->depth > 0) watchdog_stop(watchdog);
    double spent = watchdog->spent;
    double longest = watchdog->longest;
    watchdog->allowed = luaL_checknumber(L, 2);
    watchdog->longest = luaL_optnumber(L, 3, 0);
    watchdog->spent = 0;
    box->budget.pause_after = luaL_optnumber(L, 4, INFINITY);
    if (box->depth > 0) watchdog_start(watchdog);
    lua_pushnumber(L, spent);
    lua_pushnumber(L, longest);
    return 2;
}

static size_t check_memory(lua_State *L, int index) { return (size_t)fmin(luaL_checknumber(L, index), 0x1p48); }

static int sandbox_set_memory(lua_State *L) {
    check_sandbox(L)->budget.memory = check_memory(L, 2);
    return 0;
}

/* The file and the line of each of the mod's own frames, innermost first. */
static int sandbox_callers(lua_State *L) {
    Sandbox *box = check_sandbox(L);
    lua_Integer most = MOTE_MIN(luaL_checkinteger(L, 2), LUA_MINSTACK / 2);
    lua_Debug frame;
    int count = 0;
    for (int level = 0; count < most && box->running && find_frame(box->running, &level, &frame); level++, count++) {
        lua_pushstring(L, frame.source + 1);
        lua_pushinteger(L, frame.currentline);
    }
    return 2 * count;
}

/* Setting a key to nil allocates nothing, so this cannot raise. */
static void drop_export(lua_State *L, int exports, lua_Integer number) {
    if (lua_rawgeti(L, exports, number) == LUA_TNIL) {
        lua_pop(L, 1);
        return;
    }
    lua_pushnil(L);
    lua_rawset(L, exports);
    lua_pushnil(L);
    lua_rawseti(L, exports, number);
}

/* Each state has its endpoint on top of its stack. Returns how many references are kept. */
static lua_Integer sweep(lua_State *owner, lua_State *holder) {
    lua_Integer kept = 0;
    lua_rawgeti(owner, -1, ENDPOINT_EXPORTS);
    lua_rawgeti(holder, -1, ENDPOINT_IMPORTS);
    int exports = lua_gettop(owner);
    for (lua_pushnil(owner); lua_next(owner, exports); lua_pop(owner, 1)) {
        if (!lua_isinteger(owner, -2)) continue;
        bool is_held = lua_rawgeti(holder, -1, lua_tointeger(owner, -2)) != LUA_TNIL;
        lua_pop(holder, 1);
        kept += is_held;
        if (!is_held) drop_export(owner, exports, lua_tointeger(owner, -2));
    }
    lua_pop(owner, 1);
    lua_pop(holder, 1);
    return kept;
}

static lua_State *usable_guest(lua_State *L) {
    const Sandbox *box = check_sandbox(L);
    return !box->watchdog.abort_reason && lua_checkstack(box->running, STACK_ROOM) ? box->running : NULL;
}

/* Drops the references whose proxies have been collected, after a collection in the guest if that is asked for.
 * Returns how many are left. */
static int sandbox_sweep(lua_State *L) {
    lua_State *guest = usable_guest(L);
    lua_Integer kept = 0;
    if (guest) {
        if (lua_toboolean(L, 2)) lua_gc(guest, LUA_GCCOLLECT);
        lua_getiuservalue(L, 1, ENDPOINT_VALUE);
        push_guest_endpoint(guest);
        kept = sweep(L, guest) + sweep(guest, L);
        lua_pop(guest, 1);
    }
    lua_pushinteger(L, kept);
    return 1;
}

/* Drops one of the guest's references, by its number, with no wait for the host's collector. */
static int sandbox_release(lua_State *L) {
    lua_State *guest = usable_guest(L);
    lua_Integer number = luaL_checkinteger(L, 2);
    if (!guest) return 0;
    push_guest_endpoint(guest);
    lua_rawgeti(guest, -1, ENDPOINT_EXPORTS);
    drop_export(guest, lua_gettop(guest), number);
    lua_pop(guest, 2);
    return 0;
}

/* The bytes in its state, the references that have been made, and the bytes of the latest payload. */
static int sandbox_usage(lua_State *L) {
    const Sandbox *box = check_sandbox(L);
    lua_pushinteger(L, (lua_Integer)box->budget.used);
    lua_pushinteger(L, box->references);
    lua_pushinteger(L, box->payload.count);
    return 3;
}

/* libmote works with two Luas, and defines this to use the one that runs `L`, so that both states compile alike. */
#ifndef NEW_STATE_LIKE
#define NEW_STATE_LIKE(L, allocate, user) lua_newstate(allocate, user)
#endif

/* sandbox(endpoint, bytes, owner) */
static int sandbox_new(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t memory = check_memory(L, 2);
    luaL_checktype(L, 3, LUA_TTABLE);
    Sandbox *box = lua_newuserdatauv(L, sizeof *box, USER_VALUES);
    *box = (Sandbox){.budget = {.memory = memory}, .watchdog = {.hook = budget_hook, .period = 1}};
    luaL_setmetatable(L, SANDBOX_TYPE);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, ENDPOINT_VALUE);
    lua_pushvalue(L, 3);
    lua_setiuservalue(L, -2, OWNER_VALUE);
    box->state = NEW_STATE_LIKE(L, budget_allocate, box);
    if (!box->state) return raise_on_error(L, MOTE_FAIL_MEMORY());
    *(Sandbox **)lua_getextraspace(box->state) = box;
    budget_watch(box, box->state);
    return 1;
}

void open_sandboxes(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"start", sandbox_start},
        {"call", sandbox_call},
        {"copy_function", sandbox_copy_function},
        {"allow", sandbox_allow},
        {"set_memory", sandbox_set_memory},
        {"callers", sandbox_callers},
        {"sweep", sandbox_sweep},
        {"release", sandbox_release},
        {"usage", sandbox_usage},
        {"close", sandbox_close},
        {NULL, NULL},
    };
    define_type(L, SANDBOX_TYPE, methods, sandbox_close);
    lua_pushcfunction(L, sandbox_new);
    lua_setfield(L, -2, "sandbox");
    lua_pushcfunction(L, running_sandbox_owner);
    lua_setfield(L, -2, "running_sandbox_owner");
    lua_pushboolean(L, false);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &RUNNING_OWNER);
}
