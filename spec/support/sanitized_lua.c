/* A Lua interpreter that is built with the sanitizers, to run the specs in: usage is `sanitized_lua SCRIPT
 * ARGUMENT...`. Preloading ASan into the stock one would also put it under every program that a spec starts. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

int main(int count, char **words) {
    if (count < 2) return 2;
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    lua_newtable(L);
    for (int i = 0; i < count; i++) {
        lua_pushstring(L, words[i]);
        lua_seti(L, -2, i - 1);
    }
    lua_setglobal(L, "arg");
    int failed = luaL_dofile(L, words[1]);
    if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return failed;
}
