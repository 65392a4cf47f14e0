#include "runtime/script/mods/sandbox/marshal.h"

static const char *take(Marshaller *crossing, size_t count) {
    crossing->read += count;
    return crossing->box->payload.items + crossing->read - count;
}

static lua_Integer take_number(Marshaller *crossing) {
    lua_Integer number = 0;
    memcpy(&number, take(crossing, sizeof number), sizeof number);
    return number;
}

static void take_string(Marshaller *crossing) {
    size_t bytes = (size_t)take_number(crossing);
    lua_pushlstring(crossing->L, take(crossing, bytes), bytes);
}

static void take_reference(Marshaller *crossing) {
    lua_State *L = crossing->L;
    lua_Integer number = take_number(crossing);
    take(crossing, 1);
    size_t bytes = (size_t)take_number(crossing);
    const char *class = take(crossing, bytes);
    lua_rawgeti(L, crossing->endpoint, ENDPOINT_IMPORTS);
    if (lua_rawgeti(L, -1, number) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_rawgeti(L, crossing->endpoint, ENDPOINT_MAKE);
        lua_pushlstring(L, class, bytes);
        lua_call(L, 1, 1);
        link_both_ways(crossing, ENDPOINT_IMPORTS, ENDPOINT_ORIGINS, lua_gettop(L), number);
    }
    lua_remove(L, -2);
}

/* Only `lua_dump` has written these bytes. */
static void take_code(Marshaller *crossing) {
    size_t bytes = (size_t)take_number(crossing);
    if (luaL_loadbufferx(crossing->L, take(crossing, bytes), bytes, "=", "b") != LUA_OK) lua_error(crossing->L);
}

/* Pushes the next value, unless there is an end here. */
static bool take_value(Marshaller *crossing) {
    lua_State *L = crossing->L;
    Tag tag = (Tag)*take(crossing, 1);
    lua_Number number = 0;
    switch (tag) {
    case TAG_NIL:
        lua_pushnil(L);
        break;
    case TAG_FALSE:
    case TAG_TRUE:
        lua_pushboolean(L, tag == TAG_TRUE);
        break;
    case TAG_INTEGER:
        lua_pushinteger(L, take_number(crossing));
        break;
    case TAG_FLOAT:
        memcpy(&number, take(crossing, sizeof number), sizeof number);
        lua_pushnumber(L, number);
        break;
    case TAG_STRING:
        take_string(crossing);
        break;
    case TAG_RETURNED:
        lua_rawgeti(L, crossing->endpoint, ENDPOINT_EXPORTS);
        lua_rawgeti(L, -1, take_number(crossing));
        lua_remove(L, -2);
        break;
    case TAG_REFERENCE:
        take_reference(crossing);
        break;
    case TAG_TABLE:
        lua_newtable(L);
        enlist(crossing, lua_gettop(L));
        break;
    case TAG_CODE:
        take_code(crossing);
        enlist(crossing, lua_gettop(L));
        break;
    case TAG_SHARED_BUILTIN:
        take_string(crossing);
        look_up(crossing, ENDPOINT_SHARED_BUILTINS, lua_gettop(L));
        lua_remove(L, -2);
        break;
    case TAG_SEEN:
        lua_rawgeti(L, crossing->seen, take_number(crossing));
        break;
    case TAG_END:
        return false;
    }
    return true;
}

static void take_pairs(Marshaller *crossing, int table) {
    while (take_value(crossing)) {
        take_value(crossing);
        if (lua_isnil(crossing->L, -2)) {
            lua_pop(crossing->L, 2);
        } else {
            lua_rawset(crossing->L, table);
        }
    }
}

static void take_contents(Marshaller *crossing, int holder) {
    lua_State *L = crossing->L;
    if (lua_isfunction(L, holder)) {
        for (int slot = 1; take_value(crossing); slot++) lua_setupvalue(L, holder, slot);
        return;
    }
    take_pairs(crossing, holder);
    take_value(crossing);
    if (lua_isstring(L, -1)) {
        look_up(crossing, ENDPOINT_CLASSES, lua_gettop(L));
    } else if (crossing->box->payload.items[crossing->read] == TAG_END) {
        take(crossing, 1);
    } else {
        lua_newtable(L);
        take_pairs(crossing, lua_gettop(L));
    }
    lua_setmetatable(L, holder);
}

int marshal_read(Sandbox *box, lua_State *L, int endpoint) {
    Marshaller crossing = begin(box, L, endpoint);
    while (take_value(&crossing)) luaL_checkstack(L, STACK_ROOM, NULL);
    int top = lua_gettop(L);
    for (lua_Integer number = 1; number <= crossing.count; number++) {
        lua_rawgeti(L, crossing.seen, number);
        take_contents(&crossing, top + 1);
        lua_settop(L, top);
    }
    lua_remove(L, crossing.seen);
    return top - crossing.seen;
}
