#include "bindings/c/marshal/structs.h"

#include <string.h>

#include "bindings/c/marshal/values.h"

enum { MATRIX_NUMBERS = 16 };

static size_t struct_size(const StructMember *fields) {
    while (fields->type != AS_END) fields++;
    return fields->offset + fields->size;
}

void push_object(lua_State *L, const Session *session, const char *kind, uint64_t bits) {
    if (bits == 0) {
        lua_pushnil(L);
        return;
    }
    if (!find_session(bits)) refuse(L, MOTE_ERROR_STALE_HANDLE, "the %s's world has been destroyed", kind);
    if (find_session(bits) != session) refuse(L, MOTE_ERROR_WRONG_WORLD, "the %s is of another world", kind);
    push_session_field(L, session, SESSION_RESOLVE);
    lua_pushstring(L, kind);
    lua_pushinteger(L, (lua_Integer)(bits - session->bits));
    lua_call(L, 2, 1);
}

uint64_t to_id(lua_State *L, const Session *session, int index) {
    if (lua_isnil(L, index)) return 0;
    lua_pushvalue(L, index);
    push_session_field(L, session, SESSION_IDENTIFY);
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    uint64_t serial = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return session->bits + serial;
}

void *hold_memory(lua_State *L, int holder, size_t count, size_t size) {
    holder = lua_absindex(L, holder);
    void *memory = memset(lua_newuserdatauv(L, count * size, 0), 0, count * size);
    lua_pushboolean(L, true);
    lua_rawset(L, holder);
    return memory;
}

static bool is_zero(const char *bytes, size_t count) {
    while (count > 0 && bytes[count - 1] == 0) count--;
    return count == 0;
}

static void push_matrix(lua_State *L, const float *matrix) {
    double numbers[MATRIX_NUMBERS];
    for (int i = 0; i < MATRIX_NUMBERS; i++) numbers[i] = matrix[i];
    push_numbers(L, numbers, MATRIX_NUMBERS);
}

static void push_bindings(lua_State *L, const Session *session, const MoteNodeBinding *bindings, size_t count) {
    if (count > 0 && !bindings) refuse(L, MOTE_ERROR_NULL_POINTER, "there is a binding_count, but no bindings");
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        if (!bindings[i].name) refuse(L, MOTE_ERROR_NULL_POINTER, "a binding has no name");
        push_object(L, session, "node", bindings[i].node.bits);
        lua_setfield(L, -2, bindings[i].name);
    }
}

static void push_strings(lua_State *L, const char *what, const char *const *strings, size_t count) {
    if (!strings) refuse(L, MOTE_ERROR_NULL_POINTER, "the %s have a count, but are null", what);
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        if (!strings[i]) refuse(L, MOTE_ERROR_NULL_POINTER, "one of the %s is null", what);
        lua_pushstring(L, strings[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void push_field(lua_State *L, const Session *session, const StructMember *field, const void *at) {
    switch (field->type) {
    case AS_BOOLEAN:
        lua_pushboolean(L, true);
        break;
    case AS_INT:
        lua_pushinteger(L, *(const int *)at);
        break;
    case AS_UINT32:
        lua_pushinteger(L, *(const uint32_t *)at);
        break;
    case AS_UINT64:
        push_number(L, (double)*(const uint64_t *)at);
        break;
    case AS_DOUBLE:
        lua_pushnumber(L, *(const double *)at);
        break;
    case AS_STRING:
        lua_pushstring(L, *(const char *const *)at);
        break;
    case AS_POINTER:
        lua_pushlightuserdata(L, *(void *const *)at);
        break;
    case AS_STRINGS:
        push_strings(L, field->name, *(const char *const *const *)at, ((const size_t *)at)[1]);
        break;
    case AS_RANGE_POINTER:
        push_numbers(L, *(const void *const *)at, 2);
        break;
    case AS_VECTOR:
    case AS_QUATERNION:
    case AS_COLOR:
        push_numbers(L, at, (int)(field->size / sizeof(double)));
        break;
    case AS_VECTOR_POINTER:
        push_numbers(L, *(const void *const *)at, 3);
        break;
    case AS_COLOR_POINTER:
        push_numbers(L, *(const void *const *)at, 4);
        break;
    case AS_MATRIX:
        push_matrix(L, *(const float *const *)at);
        break;
    case AS_PRECISE_MATRIX:
        push_numbers(L, *(const double *const *)at, MATRIX_NUMBERS);
        break;
    case AS_VALUES:
        push_values(L, session, *(const MoteValues *)at);
        break;
    case AS_BINDINGS:
        push_bindings(L, session, *(const MoteNodeBinding *const *)at, ((const size_t *)at)[1]);
        break;
    default:
        push_object(L, session, strcmp(field->name, "parent") == 0 ? "node" : field->name, *(const uint64_t *)at);
    }
}

void push_struct(lua_State *L, const Session *session, const StructMember *fields, const void *object) {
    lua_newtable(L);
    if (!object) return;
    const StructMember *end = fields;
    while (end->type != AS_END) end++;
    if (!is_zero((const char *)object + end->offset, end->size)) {
        refuse(L, MOTE_ERROR_UNKNOWN_FIELD, "this %s was not zeroed, or has a field from after mote " MOTE_VERSION,
               end->name);
    }
    for (const StructMember *field = fields; field != end; field++) {
        const char *at = (const char *)object + field->offset;
        bool has_count = field->type == AS_BINDINGS || field->type == AS_STRINGS;
        if (is_zero(at, field->size + (has_count ? sizeof(size_t) : 0))) continue;
        push_field(L, session, field, at);
        lua_setfield(L, -2, field->name);
    }
}

static void read_strings(lua_State *L, void *at) {
    size_t count = lua_rawlen(L, -1);
    const char **strings = hold_memory(L, -2, count, sizeof *strings);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        strings[i] = luaL_checkstring(L, -1);
        lua_pop(L, 1);
    }
    *(const char ***)at = strings;
    ((size_t *)at)[1] = count;
}

static void read_field(lua_State *L, const Session *session, const StructMember *field, void *at) {
    switch (field->type) {
    case AS_BOOLEAN:
        *(bool *)at = lua_toboolean(L, -1);
        break;
    case AS_INT:
    case AS_UINT32:
        *(uint32_t *)at = (uint32_t)lua_tointeger(L, -1);
        break;
    case AS_UINT64:
        *(uint64_t *)at = lua_isinteger(L, -1) ? (uint64_t)lua_tointeger(L, -1) : UINT64_MAX;
        break;
    case AS_DOUBLE:
        *(double *)at = lua_tonumber(L, -1);
        break;
    case AS_STRING:
        *(const char **)at = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
        break;
    case AS_POINTER:
        *(void **)at = lua_touserdata(L, -1);
        break;
    case AS_VECTOR:
        *(MoteVector *)at = to_vector(L, -1);
        break;
    case AS_VALUES:
        *(MoteValues *)at = to_values(L, -1, -2);
        break;
    case AS_COLOR:
        *(MoteColor *)at = to_color(L, -1);
        break;
    case AS_STRINGS:
        read_strings(L, at);
        break;
    default:
        *(uint64_t *)at = to_id(L, session, -1);
    }
}

void read_struct(lua_State *L, const Session *session, const StructMember *fields, void *object) {
    for (const StructMember *field = fields; field->type != AS_END; field++) {
        if (lua_getfield(L, -1, field->name) != LUA_TNIL) read_field(L, session, field, (char *)object + field->offset);
        lua_pop(L, 1);
    }
}

void *read_list(lua_State *L, const Session *session, const StructMember *fields, size_t *count) {
    size_t size = fields ? struct_size(fields) : sizeof(uint64_t);
    *count = lua_rawlen(L, -1);
    char *items = hold_memory(L, -1, *count, size);
    for (size_t i = 0; i < *count; i++) {
        void *item = items + i * size;
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        if (fields) {
            read_struct(L, session, fields, item);
        } else {
            *(uint64_t *)item = to_id(L, session, -1);
        }
        lua_pop(L, 1);
    }
    return items;
}
