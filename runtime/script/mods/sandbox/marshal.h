/* The marshaller copies values from one Lua state to the other as a payload of bytes, so that an error in one state
 * never unwinds through the other.
 *
 * A payload has its values first. Then it has the contents of each table and each piece of code, in the order that
 * they first appeared. So cycles and any depth of nesting cross, and none of the sender's code runs. */
#pragma once

#include "runtime/script/mods/sandbox/sandbox.h"

enum { STACK_ROOM = 12 };

typedef enum Tag {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_STRING,
    TAG_RETURNED,  /* a proxy for one of the receiver's own */
    TAG_REFERENCE, /* a number, and a class */
    TAG_TABLE,
    TAG_CODE,
    TAG_SHARED_BUILTIN,
    TAG_SEEN,
    TAG_END,
} Tag;

typedef struct Marshaller {
    Sandbox *box;
    lua_State *L;
    int endpoint;
    int seen; /* the stack slot of the tables and code so far, by number, which is nil until there are any */
    lua_Integer count;
    bool is_host, is_whole;
    size_t read;
} Marshaller;

static inline Marshaller begin(Sandbox *box, lua_State *L, int endpoint) {
    luaL_checkstack(L, STACK_ROOM, NULL);
    lua_pushnil(L);
    return (Marshaller){.box = box, .L = L, .endpoint = endpoint, .seen = lua_gettop(L), .is_host = L != box->running};
}

/* Pushes what one of the endpoint's tables has for the value at `key`. */
static inline int look_up(const Marshaller *crossing, int part, int key) {
    lua_State *L = crossing->L;
    lua_rawgeti(L, crossing->endpoint, part);
    lua_pushvalue(L, key);
    int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    return type;
}

static inline void link_both_ways(const Marshaller *crossing, int by_number, int by_value, int value,
                                  lua_Integer number) {
    lua_State *L = crossing->L;
    lua_rawgeti(L, crossing->endpoint, by_value);
    lua_pushvalue(L, value);
    lua_pushinteger(L, number);
    lua_rawset(L, -3);
    lua_rawgeti(L, crossing->endpoint, by_number);
    lua_pushvalue(L, value);
    lua_rawseti(L, -2, number);
    lua_pop(L, 2);
}

static inline void enlist(Marshaller *crossing, int value) {
    lua_State *L = crossing->L;
    if (crossing->count == 0) {
        lua_newtable(L);
        lua_replace(L, crossing->seen);
    }
    lua_pushvalue(L, value);
    lua_rawseti(L, crossing->seen, ++crossing->count);
}

/* Both may raise, and only in `L`. A whole payload holds the guest's functions as code. */
void marshal_write(Sandbox *box, lua_State *L, int endpoint, int first, int last, bool is_whole);
int marshal_read(Sandbox *box, lua_State *L, int endpoint);
