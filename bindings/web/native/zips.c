/* The web's build has no zlib. A server compresses a mod's files as it sends them. */
#include <lauxlib.h>

#include "runtime/script/mods/zips/reader.h"

static int refuse(lua_State *L) { return luaL_error(L, "a page cannot load a mod from a zip: unpack it"); }

void open_zips(lua_State *L) {
    lua_pushcfunction(L, refuse);
    lua_setfield(L, -2, "open_zip");
}
