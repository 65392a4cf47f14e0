/* Goes through the tables and functions that some Lua values lead to. It weighs them, and digests what they hold, so
 * that a later survey shows whether any has changed. Named metatables and mote's own functions are not followed. */
#include "runtime/script/native/binding.h"

/* The arguments. The first is a list of the values, which grows. The keys of the second are not looked into, and
 * neither are the tables whose metatables' names are keys of the third. */
enum { QUEUE = 1, SEEN, CLOSED_CLASSES };

/* About what Lua 5.4 takes on a 64-bit machine. It keeps one copy of a short string, which is left out. */
enum { OBJECT_BYTES = 56, ITEM_BYTES = 20, FIELD_BYTES = 36, UPVALUE_BYTES = 48, LONGEST_SHORT_STRING = 40 };

typedef struct Survey {
    lua_Integer count;
    size_t bytes;
    uint64_t digest;
} Survey;

/* The finalizer of SplitMix64, over a hash and one more word. */
static uint64_t mix(uint64_t hash, uint64_t word) {
    hash += word + 0x9e3779b97f4a7c15U;
    hash = (hash ^ (hash >> 30)) * 0xbf58476d1ce4e5b9U;
    hash = (hash ^ (hash >> 27)) * 0x94d049bb133111ebU;
    return hash ^ (hash >> 31);
}

static uint64_t identity_of(lua_State *L, int index) {
    uint64_t words[2] = {(uint64_t)lua_type(L, index), (uintptr_t)lua_topointer(L, index)};
    if (lua_isinteger(L, index)) {
        words[1] = (uint64_t)lua_tointeger(L, index);
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        words[0] = ~words[0];
        memcpy(&words[1], &number, sizeof number);
    } else if (lua_type(L, index) == LUA_TSTRING && lua_rawlen(L, index) <= LONGEST_SHORT_STRING) {
        words[1] = mote_bytes_hash(lua_tostring(L, index), lua_rawlen(L, index));
    } else if (lua_type(L, index) == LUA_TBOOLEAN) {
        words[1] = (uint64_t)lua_toboolean(L, index);
    }
    return mix(mix(0, words[0]), words[1]);
}

/* The order of a table's fields may change, so they are summed. */
static void digest(Survey *survey, uint64_t holder, uint64_t key, uint64_t value) {
    survey->digest += mix(mix(mix(0, holder), key), value);
}

/* Queues the value at an absolute index, if it is new and takes memory of its own. */
static void meet(lua_State *L, Survey *survey, int index) {
    int type = lua_type(L, index);
    if (type < LUA_TSTRING || (type == LUA_TSTRING && lua_rawlen(L, index) <= LONGEST_SHORT_STRING)) return;
    /* A long string as a key would be read from end to end. */
    if (type == LUA_TSTRING) {
        lua_pushlightuserdata(L, (void *)lua_topointer(L, index));
    } else {
        lua_pushvalue(L, index);
    }
    lua_pushvalue(L, -1);
    bool is_new = lua_rawget(L, SEEN) == LUA_TNIL;
    lua_pop(L, is_new ? 1 : 2);
    if (!is_new) return;
    lua_pushboolean(L, true);
    lua_rawset(L, SEEN);
    lua_pushvalue(L, index);
    lua_rawseti(L, QUEUE, ++survey->count);
}

static void look_into_table(lua_State *L, Survey *survey, int table, bool digests) {
    if (luaL_getmetafield(L, table, "__name") != LUA_TNIL) {
        if (lua_rawget(L, CLOSED_CLASSES) != LUA_TNIL) return;
    } else if (lua_getmetatable(L, table)) {
        meet(L, survey, table + 1);
    }
    uint64_t holder = identity_of(L, table);
    for (lua_settop(L, table), lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        survey->bytes += lua_isinteger(L, table + 1) ? ITEM_BYTES : FIELD_BYTES;
        if (digests) digest(survey, holder, identity_of(L, table + 1), identity_of(L, table + 2));
        meet(L, survey, table + 1);
        meet(L, survey, table + 2);
    }
}

static void look_into_function(lua_State *L, Survey *survey, int function, bool digests) {
    lua_Debug about;
    lua_pushvalue(L, function);
    lua_getinfo(L, ">S", &about);
    if (strncmp(about.source, OWN_CHUNK, strlen(OWN_CHUNK)) == 0) return;
    for (int n = 1; lua_getupvalue(L, function, n); n++, lua_pop(L, 1)) {
        survey->bytes += UPVALUE_BYTES;
        if (digests) digest(survey, identity_of(L, function), (uint64_t)n, identity_of(L, function + 1));
        meet(L, survey, function + 1);
    }
}

/* Gives the bytes, and the digest if the fourth argument asks for it. */
static int survey_values(lua_State *L) {
    for (int i = QUEUE; i <= CLOSED_CLASSES; i++) luaL_checktype(L, i, LUA_TTABLE);
    bool digests = lua_toboolean(L, CLOSED_CLASSES + 1);
    Survey survey = {.count = (lua_Integer)lua_rawlen(L, QUEUE)};
    for (lua_Integer next = 1; next <= survey.count; next++) {
        lua_settop(L, CLOSED_CLASSES);
        int type = lua_rawgeti(L, QUEUE, next);
        survey.bytes += OBJECT_BYTES + (type == LUA_TTABLE ? 0 : lua_rawlen(L, -1));
        if (type == LUA_TTABLE) look_into_table(L, &survey, lua_gettop(L), digests);
        if (type == LUA_TFUNCTION) look_into_function(L, &survey, lua_gettop(L), digests);
        /* What a coroutine holds cannot be seen, and so may have changed. */
        if (type == LUA_TTHREAD) digests = false;
    }
    lua_pushinteger(L, (lua_Integer)survey.bytes);
    lua_pushinteger(L, (lua_Integer)survey.digest);
    if (!digests) lua_pop(L, 1);
    return digests ? 2 : 1;
}

void open_survey(lua_State *L) {
    lua_pushcfunction(L, survey_values);
    lua_setfield(L, -2, "survey");
}
