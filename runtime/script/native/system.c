/* What stock Lua cannot ask of the operating system. */
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "runtime/script/native/binding.h"

static double seconds_of(struct timespec time) { return (double)time.tv_sec + (double)time.tv_nsec / 1e9; }

static double read_clock(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return seconds_of(time);
}

double steady_seconds(void) { return read_clock(CLOCK_MONOTONIC); }

double thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

static int system_clock(lua_State *L) {
    lua_pushnumber(L, steady_seconds());
    return 1;
}

static int system_thread_clock(lua_State *L) {
    lua_pushnumber(L, thread_seconds());
    return 1;
}

static int system_stat(lua_State *L) {
    struct stat file;
    bool found = stat(luaL_checkstring(L, 1), &file) == 0;
    if (!found || !S_ISREG(file.st_mode)) {
        const char *reason = found ? "it is not a plain file" : strerror(errno);
        lua_pushnil(L);
        lua_pushstring(L, reason);
        return 2;
    }
    lua_Unsigned changed = (lua_Unsigned)file.st_ctim.tv_sec * 1000000000 + (lua_Unsigned)file.st_ctim.tv_nsec;
    lua_pushinteger(L, (lua_Integer)(changed ^ (file.st_ino * 31 + (lua_Unsigned)file.st_size) * 0x9e3779b97f4a7c15U));
    lua_pushinteger(L, file.st_size);
    lua_pushnumber(L, read_clock(CLOCK_REALTIME) - seconds_of(file.st_ctim));
    return 3;
}

static int close_listing(lua_State *L) {
    DIR **folder = lua_touserdata(L, 1);
    if (*folder) closedir(*folder);
    *folder = NULL;
    return 0;
}

static int system_list_folder(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    DIR **folder = lua_newuserdatauv(L, sizeof(DIR *), 0);
    *folder = NULL;
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, close_listing);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);
    *folder = opendir(path);
    if (!*folder) {
        const char *reason = strerror(errno);
        lua_pushnil(L);
        lua_pushstring(L, reason);
        return 2;
    }
    lua_newtable(L);
    lua_Integer count = 0;
    for (const struct dirent *entry = readdir(*folder); entry; entry = readdir(*folder)) {
        if (entry->d_name[0] == '.') continue;
        lua_pushstring(L, entry->d_name);
        lua_seti(L, -2, ++count);
    }
    return 1;
}

static int system_real_path(lua_State *L) {
    char path[PATH_MAX];
    lua_pushstring(L, realpath(luaL_checkstring(L, 1), path));
    return 1;
}

static int system_folder(lua_State *L) {
    char path[PATH_MAX];
    lua_pushstring(L, getcwd(path, sizeof path) ? path : "/");
    return 1;
}

void open_system(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"clock", system_clock},
        {"thread_clock", system_thread_clock},
        {"stat", system_stat},
        {"list_folder", system_list_folder},
        {"real_path", system_real_path},
        {"working_folder", system_folder},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
