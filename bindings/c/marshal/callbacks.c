#include "bindings/c/marshal/callbacks.h"

#include <string.h>

void push_session_closure(lua_State *L, const Session *session, lua_CFunction f, int others) {
    lua_pushinteger(L, (lua_Integer)session->bits);
    lua_insert(L, -1 - others);
    lua_pushcclosure(L, f, 1 + others);
}

Session *closure_session(lua_State *L) { return find_session((uint64_t)lua_tointeger(L, lua_upvalueindex(1))); }

static int host_log(lua_State *L) {
    static const char *const levels[] = {"error", "print", "reload", NULL};
    MoteLogLevel level = (MoteLogLevel)luaL_checkoption(L, 1, NULL, levels);
    const char *text = luaL_checkstring(L, 2);
    const Session *session = closure_session(L);
    if (session) session->desc.log(session->desc.log_user, level, text);
    return 0;
}

/* Gives the size, the version and whether it is a folder, or nothing. */
static int host_stat(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    Session *session = closure_session(L);
    if (!session) return 0;
    MoteFileInfo info = {0};
    session->reading = true;
    bool found = session->desc.files.stat(session->desc.files.user, path, &info);
    session->reading = false;
    if (!found) return 0;
    lua_pushinteger(L, info.size > LUA_MAXINTEGER ? LUA_MAXINTEGER : (lua_Integer)info.size);
    lua_pushinteger(L, (lua_Integer)info.version);
    lua_pushboolean(L, info.is_folder);
    return 3;
}

static int host_read(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    size_t size = (size_t)luaL_checkinteger(L, 2);
    luaL_Buffer buffer;
    char *bytes = memset(luaL_buffinitsize(L, &buffer, size), 0, size);
    Session *session = closure_session(L);
    if (!session) return 0;
    session->reading = true;
    bool was_read = session->desc.files.read(session->desc.files.user, path, bytes, size);
    session->reading = false;
    luaL_pushresultsize(&buffer, size);
    return was_read;
}

typedef struct Listing {
    lua_State *L; /* with the list on top */
    bool failed;
} Listing;

static int append_name(lua_State *L) {
    lua_pushstring(L, lua_touserdata(L, 2));
    lua_rawseti(L, 1, (lua_Integer)lua_rawlen(L, 1) + 1);
    return 0;
}

/* It must not raise through the host's frames. */
static void add_name(void *names, const char *name) {
    Listing *listing = names;
    if (listing->failed || !name) return;
    lua_pushcfunction(listing->L, append_name);
    lua_pushvalue(listing->L, -2);
    lua_pushlightuserdata(listing->L, (void *)name);
    listing->failed = lua_pcall(listing->L, 2, 0, 0) != LUA_OK;
}

static int host_list(lua_State *L) {
    const char *folder = luaL_checkstring(L, 1);
    lua_newtable(L);
    Session *session = closure_session(L);
    if (!session || !session->desc.files.list) return 0;
    Listing listing = {.L = L};
    session->reading = true;
    bool listed = session->desc.files.list(session->desc.files.user, folder, add_name, &listing);
    session->reading = false;
    return listing.failed ? lua_error(L) : listed;
}

static void set_closure(lua_State *L, const Session *session, const char *name, lua_CFunction f) {
    push_session_closure(L, session, f, 0);
    lua_setfield(L, -2, name);
}

void push_callbacks(lua_State *L, const Session *session) {
    lua_newtable(L);
    lua_pushcfunction(L, refuse_from_lua);
    lua_setfield(L, -2, "refuse");
    lua_pushboolean(L, !session->desc.lua_state);
    lua_setfield(L, -2, "owns_state");
    if (session->desc.log) set_closure(L, session, "log", host_log);
    if (!session->desc.files.stat) return;
    set_closure(L, session, "stat", host_stat);
    set_closure(L, session, "read", host_read);
    set_closure(L, session, "list", host_list);
}
