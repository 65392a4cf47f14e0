/* What stock Lua cannot ask of the operating system. A call that fails returns nil and the reason. */
#include <errno.h>
#include <math.h>

#include "runtime/os/clock.h"
#include "runtime/os/files.h"
#include "runtime/os/paths.h"
#include "runtime/script/native/binding.h"

static int fail_with(lua_State *L, const char *reason) {
    lua_pushnil(L);
    lua_pushstring(L, reason);
    return 2;
}

static int outcome(lua_State *L, int failure) {
    if (failure) return fail_with(L, mote_file_error(failure));
    lua_pushboolean(L, true);
    return 1;
}

static int system_clock(lua_State *L) {
    lua_pushnumber(L, mote_steady_seconds());
    return 1;
}

static int system_thread_clock(lua_State *L) {
    lua_pushnumber(L, mote_thread_seconds());
    return 1;
}

static int system_stat(lua_State *L) {
    MoteFileStatus file;
    int failure = mote_file_status(luaL_checkstring(L, 1), &file);
    if (failure) return outcome(L, failure);
    if (!file.is_plain) return fail_with(L, "it is not a plain file");
    lua_pushinteger(L, (lua_Integer)file.stamp);
    lua_pushinteger(L, (lua_Integer)file.bytes);
    /* FAT counts in steps of two seconds, so a time with no fraction may be that much too early. */
    double age = mote_calendar_seconds() - file.changed;
    lua_pushnumber(L, file.changed == floor(file.changed) && fabs(age) < 2 ? 0 : age);
    return 3;
}

/* Pushes a zeroed userdata, which `close` is given when the calling function ends. */
static void *push_to_be_closed(lua_State *L, size_t bytes, lua_CFunction close) {
    void *block = memset(lua_newuserdatauv(L, bytes, 0), 0, bytes);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, close);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);
    return block;
}

static int free_content(lua_State *L) {
    MoteBytes *content = lua_touserdata(L, 1);
    MOTE_FREE(*content);
    return 0;
}

static int system_read_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    size_t most = (size_t)luaL_checkinteger(L, 2);
    MoteBytes *content = push_to_be_closed(L, sizeof *content, free_content);
    int failure = mote_file_read(path, most, content);
    if (failure == ENOMEM) return raise_on_error(L, MOTE_FAIL_MEMORY());
    if (failure) return outcome(L, failure);
    lua_pushlstring(L, content->items, content->count);
    return 1;
}

static int close_listing(lua_State *L) {
    MoteFolder **folder = lua_touserdata(L, 1);
    if (*folder) mote_folder_close(*folder);
    *folder = NULL;
    return 0;
}

static int system_list_folder(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    MoteFolder **folder = push_to_be_closed(L, sizeof(MoteFolder *), close_listing);
    *folder = mote_folder_open(path);
    if (!*folder) return outcome(L, errno);
    lua_newtable(L);
    lua_Integer count = 0;
    for (const char *name; (name = mote_folder_next(*folder));) {
        if (name[0] == '.') continue;
        lua_pushstring(L, name);
        lua_seti(L, -2, ++count);
    }
    return 1;
}

static int system_real_path(lua_State *L) {
    MotePath path;
    lua_pushstring(L, mote_real_path(luaL_checkstring(L, 1), &path) ? path.text : NULL);
    return 1;
}

static int system_working_folder(lua_State *L) {
    MotePath path;
    lua_pushstring(L, mote_working_folder(&path) ? path.text : "/");
    return 1;
}

static int system_temporary_folder(lua_State *L) {
    MotePath path;
    lua_pushstring(L, mote_temporary_folder(&path) ? path.text : ".");
    return 1;
}

/* A path that is too long for any file stays as it is. */
static int convert_with(lua_State *L, bool (*convert)(const char *path, MotePath *converted)) {
    MotePath path;
    const char *given = luaL_checkstring(L, 1);
    lua_pushstring(L, convert(given, &path) ? path.text : given);
    return 1;
}

static int system_fold_case(lua_State *L) { return convert_with(L, mote_path_fold_case); }

static int system_path_to_utf8(lua_State *L) { return convert_with(L, mote_path_to_utf8); }

static int write_with(lua_State *L, int (*write)(const char *path, const char *bytes, size_t count)) {
    size_t count = 0;
    const char *bytes = luaL_checklstring(L, 2, &count);
    return outcome(L, write(luaL_checkstring(L, 1), bytes, count));
}

static int system_save_file(lua_State *L) { return write_with(L, mote_file_save); }

static int system_create_file(lua_State *L) { return write_with(L, mote_file_create); }

static int system_put_file(lua_State *L) { return write_with(L, mote_file_put); }

static int system_make_folder(lua_State *L) { return outcome(L, mote_folder_make(luaL_checkstring(L, 1), false)); }

void open_system(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"clock", system_clock},
        {"thread_clock", system_thread_clock},
        {"stat", system_stat},
        {"read_file", system_read_file},
        {"list_folder", system_list_folder},
        {"real_path", system_real_path},
        {"working_folder", system_working_folder},
        {"temporary_folder", system_temporary_folder},
        {"fold_case", system_fold_case},
        {"path_to_utf8", system_path_to_utf8},
        {"save_file", system_save_file},
        {"create_file", system_create_file},
        {"put_file", system_put_file},
        {"make_folder", system_make_folder},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
