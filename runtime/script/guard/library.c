/* No hook runs within a call of Lua's library, and some calls can take years. While a script runs, the functions here
 * stand in for those. Each has Lua's own as its upvalue, and only passes the call on if no script is the caller. */
#include <lualib.h>

#include "runtime/script/native/binding.h"
#include "runtime/script/guard/guard.h"
#include "runtime/script/guard/patterns.h"

/* Less than any machine takes for a turn of one of the library's loops, so that only a hopeless call is refused. */
static const double SECONDS_PER_ELEMENT = 5e-9, SECONDS_PER_BYTE = 1e-9;

/* A call with no more turns than this is over too soon to matter. */
enum { FEW = 4096 };

/* It runs in this frame, so that its errors name it and its caller's line. */
static int call_original(lua_State *L) { return lua_tocfunction(L, lua_upvalueindex(1))(L); }

static void afford(lua_State *L, double seconds, double bytes) {
    if ((seconds > FEW * SECONDS_PER_ELEMENT || bytes > FEW) && guard_holds_caller(L)) guard_afford(L, seconds, bytes);
}

static void afford_elements(lua_State *L, double last, int first_index) {
    afford(L, (last - (double)lua_tointeger(L, first_index)) * SECONDS_PER_ELEMENT, 0);
}

static int string_find(lua_State *L) {
    if (guard_holds_caller(L)) rehearse_find(L, guard_check);
    return call_original(L);
}

static int string_match(lua_State *L) {
    if (guard_holds_caller(L)) rehearse_match(L, guard_check);
    return call_original(L);
}

static int string_gmatch(lua_State *L) {
    if (guard_holds_caller(L)) rehearse_gmatch(L, guard_check);
    return call_original(L);
}

static int string_gsub(lua_State *L) {
    if (guard_holds_caller(L)) guard_afford(L, rehearse_gsub(L, guard_check) * SECONDS_PER_BYTE, 0);
    return call_original(L);
}

static int string_rep(lua_State *L) {
    size_t bytes = 0;
    size_t separator_bytes = 0;
    luaL_checklstring(L, 1, &bytes);
    double copies = (double)luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &separator_bytes);
    afford(L, copies * SECONDS_PER_BYTE, copies * (double)(bytes + separator_bytes));
    return call_original(L);
}

/* The option `c` pads a string to any size. */
static int string_pack(lua_State *L) {
    double bytes = 0;
    for (const char *at = strchr(luaL_checkstring(L, 1), 'c'); at; at = strchr(at + 1, 'c'))
        bytes += (double)strtoull(at + 1, NULL, 10);
    afford(L, 0, bytes);
    return call_original(L);
}

/* With 0 for what is no table, which Lua's function will refuse. */
static double length_of_first(lua_State *L) { return lua_istable(L, 1) ? (double)luaL_len(L, 1) : 0; }

static int table_move(lua_State *L) {
    afford_elements(L, (double)lua_tointeger(L, 3), 2);
    return call_original(L);
}

static int table_insert(lua_State *L) {
    if (lua_gettop(L) == 3) afford_elements(L, length_of_first(L), 2);
    return call_original(L);
}

static int table_remove(lua_State *L) {
    if (lua_isnumber(L, 2)) afford_elements(L, length_of_first(L), 2);
    return call_original(L);
}

static int table_concat(lua_State *L) {
    double last = lua_isnumber(L, 4) ? (double)lua_tointeger(L, 4) : length_of_first(L);
    afford_elements(L, last, 3);
    return call_original(L);
}

/* Its upvalue is the script's order, or nil. */
static int compare(lua_State *L) {
    guard_check(L);
    if (lua_isnil(L, lua_upvalueindex(1))) {
        lua_pushboolean(L, lua_compare(L, 1, 2, LUA_OPLT));
        return 1;
    }
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 2, 1);
    return 1;
}

/* An order that is written in Lua runs under the hook already. */
static int table_sort(lua_State *L) {
    if ((lua_isnoneornil(L, 2) || lua_iscfunction(L, 2)) && length_of_first(L) > FEW && guard_holds_caller(L)) {
        lua_settop(L, 2);
        lua_pushcclosure(L, compare, 1);
    }
    return call_original(L);
}

/* The list has these for each function in turn. */
enum { LIBRARY = 1, NAME, ORIGINAL, REPLACEMENT, PARTS = REPLACEMENT };

/* A library or a function that the host has removed or rewritten is left out. */
static void list_replacements(lua_State *L, const char *library, const luaL_Reg *functions) {
    int list = lua_gettop(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    for (; functions->name; functions++, lua_settop(L, list + 1)) {
        if (lua_getfield(L, list + 1, library) != LUA_TTABLE) continue;
        lua_pushstring(L, functions->name);
        lua_getfield(L, -2, functions->name);
        if (!lua_iscfunction(L, -1) || lua_getupvalue(L, -1, 1)) continue;
        lua_pushvalue(L, -1);
        lua_pushcclosure(L, functions->func, 1);
        lua_Integer before = (lua_Integer)lua_rawlen(L, list);
        for (int part = PARTS; part > 0; part--) lua_rawseti(L, list, before + part);
    }
    lua_settop(L, list);
}

void push_guarded_library(lua_State *L) {
    static const luaL_Reg strings[] = {
        {"find", string_find}, {"match", string_match}, {"gmatch", string_gmatch},
        {"gsub", string_gsub}, {"rep", string_rep},     {"pack", string_pack},
        {NULL, NULL},
    };
    static const luaL_Reg tables[] = {
        {"move", table_move},     {"insert", table_insert}, {"remove", table_remove},
        {"concat", table_concat}, {"sort", table_sort},     {NULL, NULL},
    };
    lua_createtable(L, PARTS * (MOTE_COUNT(strings) + MOTE_COUNT(tables)), 0);
    list_replacements(L, LUA_STRLIBNAME, strings);
    list_replacements(L, LUA_TABLIBNAME, tables);
}

/* Only a field that holds the other of the two is set, so nothing is allocated, and no one's own function is lost. */
void use_guarded_library(lua_State *L, int list, bool is_guarded) {
    int top = lua_gettop(L);
    for (lua_Integer at = 0; lua_rawgeti(L, list, at + LIBRARY) != LUA_TNIL; at += PARTS, lua_settop(L, top)) {
        lua_rawgeti(L, list, at + NAME);
        lua_rawget(L, top + 1);
        lua_rawgeti(L, list, at + (is_guarded ? ORIGINAL : REPLACEMENT));
        if (!lua_rawequal(L, -1, -2)) continue;
        lua_rawgeti(L, list, at + NAME);
        lua_rawgeti(L, list, at + (is_guarded ? REPLACEMENT : ORIGINAL));
        lua_rawset(L, top + 1);
    }
    lua_settop(L, top);
}
