#include "bindings/c/marshal/session.h"

#include <lualib.h>
#include <stdlib.h>

#include "bindings/c/marshal/callbacks.h"
#include "bindings/c/marshal/structs.h"
#include "bindings/lua/module.h"
#include "bindings/lua_dispatch/states.h"
#include "runtime/gpu/gl/context.h"

extern const MoteEmbeddedFile mote_c_files[];

static Session *sessions;
static uint64_t latest_bits;

Session *find_session(uint64_t bits) {
    Session *session = sessions;
    while (session && session->bits >> SERIAL_BITS != bits >> SERIAL_BITS) session = session->next;
    return session;
}

MoteResult enter_session(const char *function, const char *kind, uint64_t bits, Session **session) {
    if (bits == 0) return fail(MOTE_ERROR_NULL_HANDLE, "%s: the %s's id is null", function, kind);
    Session *found = find_session(bits);
    if (!found) return fail(MOTE_ERROR_STALE_HANDLE, "%s: the world has been destroyed", function);
    if (found->reading) return fail(MOTE_ERROR_BUSY, "%s: the world is waiting for its file reader", function);
    *session = found;
    return MOTE_SUCCESS;
}

void push_session_field(lua_State *L, const Session *session, int field) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, session->table_reference);
    lua_rawgeti(L, -1, field);
    lua_remove(L, -2);
}

static void unlist(Session *session) {
    Session **link = &sessions;
    while (*link && *link != session) link = &(*link)->next;
    if (*link) *link = session->next;
    session->destroyed = true;
}

static int let_go(lua_State *L) {
    const Session *session = lua_touserdata(L, 1);
    luaL_unref(L, LUA_REGISTRYINDEX, session->table_reference);
    luaL_unref(L, LUA_REGISTRYINDEX, session->thread_reference);
    return 0;
}

static void release(Session *session) {
    lua_State *L = session->state;
    if (!session->desc.lua_state) {
        lua_close(L);
    } else if (lua_checkstack(L, 2)) {
        lua_pushcfunction(L, let_go);
        lua_pushlightuserdata(L, session);
        if (lua_pcall(L, 1, 0, 0) != LUA_OK) lua_pop(L, 1);
    }
    mote_context_collect();
    free(session);
}

/* `user` is the host's function, so that it may outlive the session. */
static void *load_function(void *user, const char *name) { return ((void *(*)(const char *))user)(name); }

static MoteResult run_protected(Session *session, lua_CFunction f, void *context) {
    mote_context_set_loader(session->desc.gl_loader ? load_function : NULL, (void *)session->desc.gl_loader);
    lua_State *L = session->thread ? session->thread : session->state;
    if (!lua_checkstack(L, 4)) return fail(MOTE_ERROR_OUT_OF_MEMORY, "out of memory");
    int top = lua_gettop(L);
    lua_pushcfunction(L, f);
    lua_pushlightuserdata(L, context);
    session->depth++;
    MoteResult result = lua_pcall(L, 1, 0, 0) == LUA_OK ? MOTE_SUCCESS : fail_as_raised(L);
    lua_settop(L, top);
    session->depth--;
    return result;
}

MoteResult protect(Session *session, lua_CFunction f, void *context) {
    MoteResult result = run_protected(session, f, context);
    if (!session->destroyed) return result;
    if (session->depth == 0) release(session);
    return result == MOTE_SUCCESS ? result : fail(MOTE_ERROR_STALE_HANDLE, "a callback has destroyed the world");
}

/* A host that closes its state ends the worlds in it. */
static int state_closed(lua_State *L) {
    Session *session = find_session(*(uint64_t *)lua_touserdata(L, 1));
    if (session) unlist(session);
    free(session);
    return 0;
}

static void push_sentinel(lua_State *L, const Session *session) {
    *(uint64_t *)lua_newuserdatauv(L, sizeof(uint64_t), 0) = session->bits;
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, state_closed);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
}

static int make_thread(lua_State *L) {
    Session *session = lua_touserdata(L, 1);
    if (!session->desc.lua_state) open_private_libraries(L);
    lua_State *thread = lua_newthread(L);
    session->thread_reference = luaL_ref(L, LUA_REGISTRYINDEX);
    session->thread = thread;
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    session->state = lua_tothread(L, -1);
    return 0;
}

static const StructMember WORLD_FIELDS[] = {
    MEMBER(MoteWorldDesc, seed, AS_UINT32),
    MEMBER(MoteWorldDesc, watch, AS_BOOLEAN),
    MEMBER(MoteWorldDesc, max_dt, AS_DOUBLE),
    MEMBER(MoteWorldDesc, max_particles, AS_UINT64),
    MEMBER(MoteWorldDesc, splat_limit, AS_DOUBLE),
    MEMBER(MoteWorldDesc, max_unused_bytes, AS_UINT64),
    MEMBER(MoteWorldDesc, cache_folder, AS_STRING),
    MEMBER(MoteWorldDesc, backend, AS_STRING),
    END_OF(MoteWorldDesc),
};

static int open_world(lua_State *L) {
    Session *session = lua_touserdata(L, 1);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, luaopen_mote);
    lua_setfield(L, -2, "mote");
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    if (lua_getfield(L, -1, LUA_DBLIBNAME) == LUA_TNIL || lua_getfield(L, -2, LUA_LOADLIBNAME) == LUA_TNIL)
        refuse(L, MOTE_ERROR_BAD_ARGUMENT, "the lua_state needs its standard libraries: call luaL_openlibs first");
    luaopen_mote(L);
    push_private_require(L, mote_c_files);
    lua_pushliteral(L, "bindings.c.mote.session");
    lua_call(L, 1, 1);
    push_struct(L, session, WORLD_FIELDS, &session->desc);
    push_callbacks(L, session);
    lua_call(L, 2, 1);
    push_sentinel(L, session);
    lua_setfield(L, -2, "sentinel");
    session->table_reference = luaL_ref(L, LUA_REGISTRYINDEX);
    return 0;
}

/* Numbers come round again only after 16 million worlds. */
static uint64_t next_bits(void) {
    do latest_bits += (uint64_t)1 << SERIAL_BITS;
    while (latest_bits == 0 || find_session(latest_bits));
    return latest_bits;
}

MoteResult mote_make_world(const MoteWorldDesc *desc, MoteWorldId *world) {
    if (!world) return fail(MOTE_ERROR_NULL_POINTER, "mote_make_world: there is nowhere to put the world's id");
    world->bits = 0;
    static const MoteWorldDesc defaults;
    if (!desc) desc = &defaults;
    if ((desc->files.stat || desc->files.read || desc->files.list) && !(desc->files.stat && desc->files.read))
        return fail(MOTE_ERROR_NULL_POINTER, "mote_make_world: a file reader needs both stat and read");
    const char *refusal = desc->lua_state ? accept_host_state(desc->lua_state) : NULL;
    if (refusal) return fail(MOTE_ERROR_BAD_ARGUMENT, "mote_make_world: %s", refusal);
    Session *session = malloc(sizeof *session);
    lua_State *state = !session ? NULL : desc->lua_state ? desc->lua_state : dispatch_new_private_state();
    if (!state) {
        free(session);
        return fail(MOTE_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    *session = (Session){
        .bits = next_bits(),
        .desc = *desc,
        .state = state,
        .thread_reference = LUA_NOREF,
        .table_reference = LUA_NOREF,
    };
    MoteResult result = run_protected(session, make_thread, session);
    if (result == MOTE_SUCCESS) result = run_protected(session, open_world, session);
    if (result != MOTE_SUCCESS) {
        release(session);
        return result;
    }
    session->next = sessions;
    sessions = session;
    world->bits = session->bits;
    return MOTE_SUCCESS;
}

static int close_world(lua_State *L) {
    push_session_field(L, lua_touserdata(L, 1), SESSION_DISPATCH);
    lua_pushliteral(L, "world");
    lua_pushinteger(L, 0);
    lua_pushliteral(L, "destroy");
    lua_call(L, 3, 0);
    return 0;
}

MoteResult mote_destroy_world(MoteWorldId world) {
    Session *session = NULL;
    MoteResult result = enter_session(__func__, "world", world.bits, &session);
    if (!session) return result;
    if (session->bits != world.bits) return fail(MOTE_ERROR_STALE_HANDLE, "%s: this id is not a world's", __func__);
    unlist(session);
    /* What cannot be freed now, for want of its context or of memory, is left to the finalizers. */
    (void)run_protected(session, close_world, session);
    if (session->depth == 0) release(session);
    return MOTE_SUCCESS;
}
