/* The parts of a guest's standard library that must be C. guest/library.lua has the rest. Each function here stands in
 * front of Lua's own, which is its upvalue. */
#include <lualib.h>

#include "runtime/script/mods/sandbox/sandbox.h"
#include "runtime/script/guard/patterns.h"

/* Each level may hold 200 C calls, since Lua 5.4.4 does not count across a close. */
enum { DEEPEST_CLOSE = 8 };

/* The most characters of replacement that one `gsub` may go through. */
static const double MOST_REPLACING = 1 << 22;

/* It runs in this frame, so that its errors name it and its caller's line. A buffer that outgrows the budget raises
 * with no place, so that is noted first. */
static int call_original(lua_State *L) {
    note_place(sandbox_of(L), L);
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int string_find(lua_State *L) {
    rehearse_find(L, budget_check);
    return call_original(L);
}

static int string_match(lua_State *L) {
    rehearse_match(L, budget_check);
    return call_original(L);
}

static int next_match(lua_State *L) {
    budget_check(L);
    lua_settop(L, 0);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_call(L, 0, LUA_MULTRET);
    return lua_gettop(L);
}

static int string_gmatch(lua_State *L) {
    rehearse_gmatch(L, budget_check);
    call_original(L);
    lua_pushcclosure(L, next_match, 1);
    return 1;
}

static int string_gsub(lua_State *L) {
    if (rehearse_gsub(L, budget_check) > MOST_REPLACING) budget_abort(L, RAN_TOO_LONG);
    return call_original(L);
}

/* Lua's takes a step for each copy, even of an empty string. */
static int string_rep(lua_State *L) {
    size_t bytes = 0;
    size_t separator_bytes = 0;
    luaL_checklstring(L, 1, &bytes);
    double copies = (double)luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &separator_bytes);
    if (copies > LONGEST_STRING && bytes + separator_bytes == 0) budget_abort(L, RAN_TOO_LONG);
    if (copies * (double)(bytes + separator_bytes) > (double)(LONGEST_STRING + separator_bytes))
        budget_abort(L, STRING_TOO_LONG);
    budget_check(L);
    return call_original(L);
}

static int coroutine_resume(lua_State *L) {
    Sandbox *box = sandbox_of(L);
    luaL_checktype(L, 1, LUA_TTHREAD);
    /* A new thread counts from zero, so a tree of short ones would never be checked. */
    budget_check(L);
    budget_watch(box, lua_tothread(L, 1));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    budget_watch(box, L);
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

static int coroutine_close(lua_State *L) {
    Sandbox *box = sandbox_of(L);
    if (box->closes == DEEPEST_CLOSE) budget_abort(L, "its calls of coroutine.close nest too deep");
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushcclosure(L, coroutine_resume, 1);
    lua_insert(L, 1);
    box->closes++;
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    box->closes--;
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

/* Lua runs no hook in a handler that a hook's error set off. */
static int handle_unless_aborted(lua_State *L) {
    if (sandbox_of(L)->watchdog.abort_reason) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int base_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, handle_unless_aborted, 1);
    lua_replace(L, 2);
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/* Nor does it run one in a finalizer. */
static int base_setmetatable(lua_State *L) {
    lua_settop(L, MOTE_MAX(lua_gettop(L), 2));
    lua_pushliteral(L, "__gc");
    if (lua_istable(L, 2) && lua_rawget(L, 2) != LUA_TNIL)
        budget_abort(L, "a mod cannot use __gc, since nothing could stop a loop there");
    lua_pop(L, 1);
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static void wrap_functions(lua_State *L, const char *library, const luaL_Reg *functions) {
    lua_getglobal(L, library);
    for (; functions->name; functions++) {
        lua_getfield(L, -1, functions->name);
        lua_pushcclosure(L, functions->func, 1);
        lua_setfield(L, -2, functions->name);
    }
    lua_pop(L, 1);
}

void open_guest_libraries(lua_State *guest) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},        {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
        {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    static const luaL_Reg strings[] = {
        {"find", string_find}, {"match", string_match},   {"gmatch", string_gmatch}, {"gsub", string_gsub},
        {"rep", string_rep},   {"format", call_original}, {"pack", call_original},   {NULL, NULL},
    };
    static const luaL_Reg tables[] = {{"concat", call_original}, {NULL, NULL}};
    static const luaL_Reg coroutines[] = {{"resume", coroutine_resume}, {"close", coroutine_close}, {NULL, NULL}};
    static const luaL_Reg base[] = {{"xpcall", base_xpcall}, {"setmetatable", base_setmetatable}, {NULL, NULL}};
    for (size_t i = 0; i < MOTE_COUNT(libraries); i++) {
        luaL_requiref(guest, libraries[i].name, libraries[i].func, true);
        lua_pop(guest, 1);
    }
    wrap_functions(guest, LUA_STRLIBNAME, strings);
    wrap_functions(guest, LUA_TABLIBNAME, tables);
    wrap_functions(guest, LUA_COLIBNAME, coroutines);
    wrap_functions(guest, LUA_GNAME, base);
}
