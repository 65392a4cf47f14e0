/* What other programs do to files on Windows, and Lua cannot. Names are in the program's code page. */
#include <lauxlib.h>
#include <windows.h>

static int fail(lua_State *L) { return luaL_error(L, "Windows gave error %d", (int)GetLastError()); }

static int unlock(lua_State *L) {
    CloseHandle(lua_touserdata(L, lua_upvalueindex(1)));
    return 0;
}

/* lock(path): opens a file so that nothing else can, as some editors do to save it. Gives a function that closes it. */
static int lock(lua_State *L) {
    HANDLE file = CreateFileA(luaL_checkstring(L, 1), GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return fail(L);
    lua_pushlightuserdata(L, file);
    lua_pushcclosure(L, unlock, 1);
    return 1;
}

/* short_path(path): with each long name in its 8.3 form. */
static int short_path(lua_State *L) {
    char path[MAX_PATH];
    if (!GetShortPathNameA(luaL_checkstring(L, 1), path, sizeof path)) return fail(L);
    lua_pushstring(L, path);
    return 1;
}

static int sleep_for(lua_State *L) {
    Sleep((DWORD)(luaL_checknumber(L, 1) * 1000));
    return 0;
}

__declspec(dllexport) int luaopen_windows_files(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"lock", lock},
        {"short_path", short_path},
        {"sleep", sleep_for},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
