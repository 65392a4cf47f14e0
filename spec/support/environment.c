/* Lets the specs change their own environment, which Lua can only read. */
#include <lauxlib.h>
#include <stdlib.h>

/* set(name, value): nil removes it. */
static int environment_set(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    const char *value = luaL_optstring(L, 2, NULL);
    if ((value ? setenv(name, value, 1) : unsetenv(name)) != 0) return luaL_error(L, "cannot set %s", name);
    return 0;
}

__attribute__((visibility("default"))) int luaopen_environment(lua_State *L) {
    static const luaL_Reg functions[] = {{"set", environment_set}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
