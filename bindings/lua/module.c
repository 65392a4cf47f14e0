#include "bindings/lua/module.h"

#include <lauxlib.h>

extern const MoteEmbeddedFile mote_lua_files[];

int luaopen_mote(lua_State *L) {
    luaL_checkversion(L);
    push_private_require(L, mote_lua_files);
    lua_pushliteral(L, "runtime.script.module");
    lua_call(L, 1, 1);
    return 1;
}
