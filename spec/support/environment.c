/* Lets the specs change their own environment, which Lua can only read. */
#include <lauxlib.h>
#include <stdlib.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
static int set(const char *name, const char *value) { return _putenv_s(name, value ? value : ""); }
#else
#define EXPORTED __attribute__((visibility("default")))
static int set(const char *name, const char *value) { return value ? setenv(name, value, 1) : unsetenv(name); }
#endif

/* set(name, value): nil removes it. */
static int environment_set(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    const char *value = luaL_optstring(L, 2, NULL);
    if (set(name, value) != 0) return luaL_error(L, "cannot set %s", name);
    return 0;
}

EXPORTED int luaopen_environment(lua_State *L) {
    static const luaL_Reg functions[] = {{"set", environment_set}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
