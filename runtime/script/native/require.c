/* mote's own Lua is named by its path in the repository, and loaded through a private `require`,
 * so that none of those names reaches the host's `package.loaded`. */
#include "runtime/script/mods/zips/reader.h"
#include "runtime/script/native/binding.h"

#define REQUIRE_KEY "mote.require"

enum { SOURCES = 1, LOADED, ENVIRONMENT };

static int private_require(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    if (lua_getfield(L, lua_upvalueindex(LOADED), name) != LUA_TNIL) return 1;
    const char *path = lua_pushfstring(L, "%s.lua", luaL_gsub(L, name, ".", "/"));
    if (lua_getfield(L, lua_upvalueindex(SOURCES), path) == LUA_TNIL) {
        lua_getglobal(L, "require");
        lua_pushvalue(L, 1);
        lua_call(L, 1, 1);
        return 1;
    }
    const char *text = lua_touserdata(L, -1);
    if (luaL_loadbufferx(L, text, strlen(text), lua_pushfstring(L, OWN_CHUNK "%s", path), "t") != LUA_OK)
        return lua_error(L);
    lua_pushvalue(L, lua_upvalueindex(ENVIRONMENT));
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, lua_upvalueindex(LOADED), name);
    return 1;
}

static int give_results(lua_State *L, int status, lua_KContext context) {
    (void)status;
    (void)context;
    return lua_gettop(L);
}

/* Lua drops the frame of a function that ends in a call to another Lua function, but not in a call to C. Behind this
 * wrapper, `return mote.effect { ... }` still shows which file and line it came from. A load may pause in it. */
static int call_upvalue(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, give_results);
    return lua_gettop(L);
}

static int keep_caller(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_pushcclosure(L, call_upvalue, 1);
    return 1;
}

/* The text of one of mote's own files, by its path. */
static int embedded_text(lua_State *L) {
    if (lua_getfield(L, lua_upvalueindex(1), luaL_checkstring(L, 1)) == LUA_TNIL) return 0;
    lua_pushstring(L, lua_touserdata(L, -1));
    return 1;
}

static void push_core(lua_State *L, int sources) {
    lua_newtable(L);
    lua_pushliteral(L, MOTE_VERSION);
    lua_setfield(L, -2, "version");
    lua_pushcfunction(L, keep_caller);
    lua_setfield(L, -2, "keep_caller");
    lua_pushvalue(L, sources);
    lua_pushcclosure(L, embedded_text, 1);
    lua_setfield(L, -2, "embedded_text");
    open_world(L);
    open_transforms(L);
    open_target(L);
    open_image(L);
    open_system(L);
    open_text(L);
    open_stock(L);
    open_guard(L);
    open_readers(L);
    open_resources(L);
    open_meshes(L);
    open_events(L);
    open_snapshots(L);
    open_sandboxes(L);
    open_zips(L);
    open_survey(L);
}

static void push_new_require(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    push_core(L, lua_absindex(L, -2));
    lua_setfield(L, -2, "runtime.script.native.core");

    lua_newtable(L);
    lua_newtable(L);
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pushcclosure(L, private_require, 3);

    lua_getupvalue(L, -1, ENVIRONMENT);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "require");
    lua_pop(L, 1);
}

void push_private_require(lua_State *L, const MoteEmbeddedFile *files) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, REQUIRE_KEY) == LUA_TNIL) {
        lua_pop(L, 1);
        push_new_require(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, REQUIRE_KEY);
    }
    lua_getupvalue(L, -1, SOURCES);
    for (; files && files->path; files++) {
        lua_pushlightuserdata(L, (void *)files->text);
        lua_setfield(L, -2, files->path);
    }
    lua_pop(L, 1);
}
