#include "runtime/script/mods/sandbox/marshal.h"

enum { LARGEST_PAYLOAD = 4 << 20, MOST_VALUES = 200 };

/* What crosses of a metatable that the states do not share. As functions, these stay references. */
static const char *const INHERITED[] = {"__index", "__eq"};

/* 0 if it has none. */
static lua_Integer number_in(const Marshaller *crossing, int part, int key) {
    look_up(crossing, part, key);
    lua_Integer number = lua_tointeger(crossing->L, -1);
    lua_pop(crossing->L, 1);
    return number;
}

static void put(const Marshaller *crossing, const void *bytes, size_t count) {
    MoteBytes *payload = &crossing->box->payload;
    if (payload->count + count > LARGEST_PAYLOAD)
        luaL_error(crossing->L, "this is over the %d MB that can pass to or from a mod at once", LARGEST_PAYLOAD >> 20);
    if (mote_bytes_append(payload, bytes, count) != MOTE_OK) luaL_error(crossing->L, "out of memory");
}

static void put_tag(const Marshaller *crossing, Tag tag) { put(crossing, &(char){(char)tag}, 1); }

static void put_number(const Marshaller *crossing, Tag tag, lua_Integer number) {
    put_tag(crossing, tag);
    put(crossing, &number, sizeof number);
}

static void put_text(const Marshaller *crossing, Tag tag, const char *text, size_t bytes) {
    put_number(crossing, tag, (lua_Integer)bytes);
    put(crossing, text, bytes);
}

static void put_string(const Marshaller *crossing, Tag tag, int index) {
    size_t bytes = 0;
    const char *text = lua_tolstring(crossing->L, index, &bytes);
    put_text(crossing, tag, text, bytes);
}

static bool put_returned(const Marshaller *crossing, int index) {
    lua_Integer number = number_in(crossing, ENDPOINT_ORIGINS, index);
    if (number) put_number(crossing, TAG_RETURNED, number);
    return number != 0;
}

static void put_reference(const Marshaller *crossing, int index, const char *class) {
    lua_Integer number = number_in(crossing, ENDPOINT_EXPORTS, index);
    if (!number) {
        number = ++crossing->box->references;
        link_both_ways(crossing, ENDPOINT_EXPORTS, ENDPOINT_EXPORTS, index, number);
    }
    put_number(crossing, TAG_REFERENCE, number);
    put_text(crossing, TAG_STRING, class, strlen(class));
}

/* The name of a host's object that is of one of mote's classes, and is more than its fields. The class holds the text.
 */
static const char *object_class(const Marshaller *crossing, int index) {
    lua_State *L = crossing->L;
    if (!crossing->is_host || !lua_getmetatable(L, index)) return NULL;
    bool is_shared = look_up(crossing, ENDPOINT_CLASSES, lua_gettop(L)) != LUA_TNIL;
    lua_pushliteral(L, "__name");
    const char *name = lua_rawget(L, -3) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    lua_pop(L, 3);
    return !is_shared && strncmp(name, "mote.", strlen("mote.")) == 0 ? name : NULL;
}

static bool put_seen(Marshaller *crossing, int index) {
    lua_State *L = crossing->L;
    lua_pushvalue(L, index);
    bool is_seen = crossing->count > 0 && lua_rawget(L, crossing->seen) != LUA_TNIL;
    if (is_seen) put_number(crossing, TAG_SEEN, lua_tointeger(L, -1));
    lua_pop(L, 1);
    if (is_seen) return true;
    enlist(crossing, index);
    lua_pushvalue(L, index);
    lua_pushinteger(L, crossing->count);
    lua_rawset(L, crossing->seen);
    return false;
}

static int write_code(lua_State *L, const void *bytes, size_t count, void *crossing) {
    (void)L;
    put(crossing, bytes, count);
    return 0;
}

static void put_code(Marshaller *crossing, int index) {
    lua_State *L = crossing->L;
    lua_Debug function;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &function);
    if (lua_iscfunction(L, index) || strncmp(function.source, OWN_CHUNK, strlen(OWN_CHUNK)) == 0) {
        put_text(crossing, TAG_SHARED_BUILTIN, "", 0);
        return;
    }
    if (put_seen(crossing, index)) return;
    put_number(crossing, TAG_CODE, 0);
    MoteBytes *payload = &crossing->box->payload;
    uint32_t start = payload->count;
    lua_pushvalue(L, index);
    lua_dump(L, write_code, crossing, false);
    lua_pop(L, 1);
    lua_Integer bytes = payload->count - start;
    memcpy(payload->items + start - sizeof bytes, &bytes, sizeof bytes);
}

static bool put_shared_builtin(const Marshaller *crossing, int index) {
    bool has_shared_builtin = look_up(crossing, ENDPOINT_SHARED_BUILTINS, index) == LUA_TSTRING;
    if (has_shared_builtin) put_string(crossing, TAG_SHARED_BUILTIN, -1);
    lua_pop(crossing->L, 1);
    return has_shared_builtin;
}

static void put_object(Marshaller *crossing, int index) {
    if (put_returned(crossing, index) || (crossing->is_whole && put_shared_builtin(crossing, index))) return;
    bool is_function = lua_isfunction(crossing->L, index);
    const char *class = is_function ? "function" : object_class(crossing, index);
    if (is_function && crossing->is_whole) {
        put_code(crossing, index);
    } else if (class) {
        put_reference(crossing, index, class);
    } else if (!lua_istable(crossing->L, index)) {
        put_tag(crossing, TAG_NIL);
    } else if (!put_seen(crossing, index)) {
        put_tag(crossing, TAG_TABLE);
    }
}

static void put_value(Marshaller *crossing, int index) {
    lua_State *L = crossing->L;
    index = lua_absindex(L, index);
    int type = lua_type(L, index);
    if (type == LUA_TNIL || type == LUA_TBOOLEAN) {
        put_tag(crossing, type == LUA_TNIL ? TAG_NIL : lua_toboolean(L, index) ? TAG_TRUE : TAG_FALSE);
    } else if (lua_isinteger(L, index)) {
        put_number(crossing, TAG_INTEGER, lua_tointeger(L, index));
    } else if (type == LUA_TNUMBER) {
        put_tag(crossing, TAG_FLOAT);
        put(crossing, &(lua_Number){lua_tonumber(L, index)}, sizeof(lua_Number));
    } else if (type == LUA_TSTRING) {
        put_string(crossing, TAG_STRING, index);
    } else {
        put_object(crossing, index);
    }
}

/* A shared class's name, or else nil and then pairs of fields. */
static void put_metatable(Marshaller *crossing, int table) {
    lua_State *L = crossing->L;
    if (!lua_getmetatable(L, table)) lua_pushnil(L);
    int class = lua_gettop(L);
    bool is_shared = look_up(crossing, ENDPOINT_CLASSES, class) == LUA_TSTRING;
    put_value(crossing, -1);
    if (is_shared) return;
    for (size_t i = 0; i < MOTE_COUNT(INHERITED) && !lua_isnil(L, class); i++) {
        lua_pushstring(L, INHERITED[i]);
        int type = lua_rawget(L, class);
        if (type != LUA_TTABLE && !(type == LUA_TFUNCTION && crossing->is_whole)) continue;
        put_text(crossing, TAG_STRING, INHERITED[i], strlen(INHERITED[i]));
        if (type == LUA_TTABLE) {
            put_value(crossing, -1);
        } else if (!put_returned(crossing, lua_gettop(L))) {
            put_reference(crossing, lua_gettop(L), "function");
        }
    }
    put_tag(crossing, TAG_END);
}

static void put_contents(Marshaller *crossing, int holder) {
    lua_State *L = crossing->L;
    if (lua_isfunction(L, holder)) {
        for (int slot = 1; lua_getupvalue(L, holder, slot); slot++, lua_pop(L, 1)) put_value(crossing, -1);
        put_tag(crossing, TAG_END);
        return;
    }
    for (lua_pushnil(L); lua_next(L, holder); lua_pop(L, 1)) {
        put_value(crossing, -2);
        put_value(crossing, -1);
    }
    put_tag(crossing, TAG_END);
    put_metatable(crossing, holder);
}

void marshal_write(Sandbox *box, lua_State *L, int endpoint, int first, int last, bool is_whole) {
    if (last - first >= MOST_VALUES) luaL_error(L, "at most %d values can pass to or from a mod at once", MOST_VALUES);
    Marshaller crossing = begin(box, L, endpoint);
    crossing.is_whole = is_whole;
    box->payload.count = 0;
    for (int index = first; index <= last; index++) put_value(&crossing, index);
    put_tag(&crossing, TAG_END);
    for (lua_Integer number = 1; number <= crossing.count; number++) {
        lua_rawgeti(L, crossing.seen, number);
        put_contents(&crossing, crossing.seen + 1);
        lua_settop(L, crossing.seen);
    }
    lua_settop(L, crossing.seen - 1);
}
