/* The way between JavaScript and Lua. A call in either direction is one message of bytes, and so is its answer.
 * bindings/web/lua/bridge.lua reads and writes them. */
#include <emscripten/em_macros.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdbool.h>

#include "bindings/lua/module.h"
#include "bindings/web/native/present.h"
#include "runtime/os/clock.h"

extern const MoteEmbeddedFile mote_web_files[];

/* library.js */
void mote_page_answer(const char *bytes, size_t count);
void mote_page_call(const char *bytes, size_t count);

/* The state, or during a call to the page, the thread that makes that call. */
static lua_State *current;

static int call_page(lua_State *L) {
    size_t count = 0;
    const char *message = luaL_checklstring(L, 1, &count);
    lua_State *outer = current;
    current = L;
    mote_page_call(message, count);
    current = outer;
    return 0;
}

static int calendar_seconds(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)mote_calendar_seconds());
    return 1;
}

/* Lua's `io`, `os` and `package` are not even linked. */
static int start(lua_State *L) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},        {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
        {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8},
        {LUA_DBLIBNAME, luaopen_debug},
    };
    static const luaL_Reg functions[] = {
        {"call_page", call_page}, {"calendar_seconds", calendar_seconds}, {"present", present}, {NULL, NULL}};
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        luaL_requiref(L, libraries[i].name, libraries[i].func, true);
        lua_pop(L, 1);
    }
    push_private_require(L, mote_web_files);
    lua_pushliteral(L, "bindings.web.lua.start");
    lua_call(L, 1, 1);
    luaL_newlib(L, functions);
    lua_pushcfunction(L, luaopen_mote);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_call(L, 3, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &current);
    return 0;
}

static int answer(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &current);
    lua_pushlstring(L, lua_touserdata(L, 1), (size_t)lua_tointeger(L, 2));
    lua_call(L, 1, 1);
    size_t count = 0;
    const char *bytes = luaL_checklstring(L, -1, &count);
    mote_page_answer(bytes, count);
    return 0;
}

/* The text lasts until the next failure. */
static const char *run(lua_CFunction function, void *message, size_t count) {
    static char reason[256];
    if (!current || !lua_checkstack(current, 3)) return "not enough memory";
    lua_State *L = current;
    lua_pushcfunction(L, function);
    lua_pushlightuserdata(L, message);
    lua_pushinteger(L, (lua_Integer)count);
    if (lua_pcall(L, 2, 0, 0) == LUA_OK) return NULL;
    (void)snprintf(reason, sizeof reason, "%s", lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "Lua failed");
    lua_pop(L, 1);
    return reason;
}

/* These two give null, or else why Lua could not answer at all. */
EMSCRIPTEN_KEEPALIVE const char *mote_web_start(void) {
    current = luaL_newstate();
    return run(start, NULL, 0);
}

EMSCRIPTEN_KEEPALIVE const char *mote_web_call(char *message, size_t count) { return run(answer, message, count); }
