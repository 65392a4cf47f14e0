/* What runs in a guest on the host's behalf, and the guest's way to call the host. */
#include <lualib.h>

#include "runtime/script/mods/sandbox/marshal.h"
#include "runtime/script/native/call_site.h"

static const char ENDPOINT_KEY = 0;

void push_guest_endpoint(lua_State *guest) { lua_rawgetp(guest, LUA_REGISTRYINDEX, &ENDPOINT_KEY); }

void note_message(Sandbox *box, lua_State *L) {
    if (lua_type(L, -1) == LUA_TSTRING) {
        (void)snprintf(box->message, sizeof box->message, "%s", lua_tostring(L, -1));
    } else {
        (void)snprintf(box->message, sizeof box->message, "an error was raised with a %s", luaL_typename(L, -1));
    }
}

/* In the host, with the sandbox as its argument. */
static int answer(lua_State *L) {
    Sandbox *box = lua_touserdata(L, 1);
    lua_getiuservalue(L, 1, ENDPOINT_VALUE);
    lua_rawgeti(L, 2, ENDPOINT_SERVE);
    lua_call(L, marshal_read(box, L, 2), LUA_MULTRET);
    marshal_write(box, L, 2, 3, lua_gettop(L), false);
    return 0;
}

/* A proxy for one of the host's functions. Its upvalue is itself. */
static int call_host(lua_State *guest) {
    Sandbox *box = sandbox_of(guest);
    budget_check(guest);
    push_guest_endpoint(guest);
    lua_pushvalue(guest, lua_upvalueindex(1));
    lua_rotate(guest, 1, 2);
    marshal_write(box, guest, 1, 2, lua_gettop(guest), false);
    lua_settop(guest, 1);

    lua_State *host = box->host;
    lua_pushcfunction(host, answer);
    lua_pushvalue(host, 1);
    bool has_failed = lua_pcall(host, 1, 0, 0) != LUA_OK;
    if (has_failed) {
        note_message(box, host);
        lua_pop(host, 1);
    }
    budget_check(guest);
    if (!has_failed) return marshal_read(box, guest, 1);
    lua_pushstring(guest, box->message);
    return lua_error(guest);
}

static int new_proxy(lua_State *guest) {
    lua_pushnil(guest);
    lua_pushcclosure(guest, call_host, 1);
    lua_pushvalue(guest, -1);
    lua_setupvalue(guest, -2, 1);
    return 1;
}

typedef struct Source {
    const char *text;
    size_t bytes;
} Source;

/* Some texts take Lua's parser seconds, so it gets them in pieces. */
static const char *read_piece(lua_State *guest, void *source, size_t *bytes) {
    enum { PIECE = 512 };
    Source *rest = source;
    budget_check(guest);
    *bytes = MOTE_MIN(rest->bytes, (size_t)PIECE);
    rest->bytes -= *bytes;
    rest->text += *bytes;
    return rest->text - *bytes;
}

/* compile(text, name, environment) */
static int compile(lua_State *guest) {
    Source source = {0};
    source.text = luaL_checklstring(guest, 1, &source.bytes);
    lua_settop(guest, 3);
    if (lua_load(guest, read_piece, &source, luaL_checkstring(guest, 2), "t") != LUA_OK) {
        lua_pushnil(guest);
        lua_insert(guest, -2);
        return 2;
    }
    lua_insert(guest, -2);
    lua_setupvalue(guest, -2, 1);
    return 1;
}

/* blame(thread), before its error is raised again. */
static int blame(lua_State *guest) {
    luaL_checktype(guest, 1, LUA_TTHREAD);
    Sandbox *box = sandbox_of(guest);
    note_place(box, lua_tothread(guest, 1));
    box->is_blamed = box->line > 0;
    return 0;
}

/* let_pause(thread) has the hook suspend that thread when its slice is over. With nil, it suspends none. It gives
 * whether the hook has suspended the last one. */
static int let_pause(lua_State *guest) {
    Sandbox *box = sandbox_of(guest);
    lua_State *last = box->pausing;
    box->pausing = lua_tothread(guest, 1);
    lua_pushboolean(guest, !last);
    return 1;
}

/* random_state(random, state) gives the bytes of math.random's generator, which is its upvalue, and takes any new ones.
 */
static int random_state(lua_State *guest) {
    size_t given = 0;
    const char *state = luaL_optlstring(guest, 2, "", &given);
    lua_getupvalue(guest, 1, 1);
    void *generator = lua_touserdata(guest, -1);
    size_t bytes = lua_rawlen(guest, -1);
    lua_pushlstring(guest, generator, bytes);
    if (given == bytes) memcpy(generator, state, bytes);
    return 1;
}

/* The payload comes from guest_code.lua, and needs no endpoint. */
int guest_start(lua_State *guest) {
    static const luaL_Reg privileged[] = {
        {"proxy", new_proxy},           {"compile", compile},     {"blame", blame}, {"call_site", call_site},
        {"random_state", random_state}, {"let_pause", let_pause}, {NULL, NULL}};
    Sandbox *box = sandbox_of(guest);
    open_guest_libraries(guest);
    marshal_read(box, guest, 0);
    if (luaL_loadbufferx(guest, lua_tostring(guest, 1), lua_rawlen(guest, 1), "=", "b") != LUA_OK) lua_error(guest);
    lua_replace(guest, 1);
    luaL_newlib(guest, privileged);
    luaopen_debug(guest);
    lua_call(guest, 3, 2);
    lua_pushvalue(guest, 1);
    lua_rawsetp(guest, LUA_REGISTRYINDEX, &ENDPOINT_KEY);
    marshal_write(box, guest, 1, 2, 2, false);
    lua_gc(guest, LUA_GCCOLLECT);
    box->budget.heaviest = 0;
    return 0;
}

int guest_call(lua_State *guest) {
    Sandbox *box = sandbox_of(guest);
    budget_check(guest);
    push_guest_endpoint(guest);
    lua_call(guest, marshal_read(box, guest, 1) - 1, LUA_MULTRET);
    marshal_write(box, guest, 1, 2, lua_gettop(guest), false);
    return 0;
}

int guest_copy_function(lua_State *guest) {
    Sandbox *box = sandbox_of(guest);
    push_guest_endpoint(guest);
    marshal_read(box, guest, 1);
    marshal_write(box, guest, 1, 2, 2, true);
    return 0;
}
