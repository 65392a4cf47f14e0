/* A C module takes Lua's functions from the process, and so would run another Lua's code on a private state. */
#include <lauxlib.h>
#include <lualib.h>

#include "bindings/lua_dispatch/states.h"

/* Their places in `package.searchers`. */
enum { C_SEARCHER = 3, ALL_IN_ONE_SEARCHER };

static void push_refusal(lua_State *L) {
    lua_pushfstring(L, "\"%s\" is a C module, which only a world with the game's own lua_state can load",
                    luaL_checkstring(L, 1));
}

static int refuse_loadlib(lua_State *L) {
    luaL_pushfail(L);
    push_refusal(L);
    lua_pushliteral(L, "absent");
    return 3;
}

/* Its upvalue is `package`. */
static int refuse_c_module(lua_State *L) {
    lua_getfield(L, lua_upvalueindex(1), "searchpath");
    lua_pushvalue(L, 1);
    lua_getfield(L, lua_upvalueindex(1), "cpath");
    lua_call(L, 2, 1);
    if (lua_isnil(L, -1)) return 0;
    push_refusal(L);
    return lua_error(L);
}

void open_private_libraries(lua_State *L) {
    luaL_openlibs(L);
    lua_getglobal(L, LUA_LOADLIBNAME);
    lua_pushcfunction(L, refuse_loadlib);
    lua_setfield(L, -2, "loadlib");
    lua_getfield(L, -1, "searchers");
    lua_pushvalue(L, -2);
    lua_pushcclosure(L, refuse_c_module, 1);
    lua_rawseti(L, -2, C_SEARCHER);
    lua_pushnil(L);
    lua_rawseti(L, -2, ALL_IN_ONE_SEARCHER);
    lua_pop(L, 2);
}
