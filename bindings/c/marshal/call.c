#include "bindings/c/marshal/call.h"

#include <stdlib.h>
#include <string.h>

#include "bindings/c/marshal/values.h"

void pass_boolean(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    lua_pushboolean(L, *(const bool *)part->in);
}

void pass_number(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    lua_pushnumber(L, *(const double *)part->in);
}

/* Games move things in every frame, so every call reuses one table, and leaves no garbage. */
void pass_list(lua_State *L, const Call *call, const Part *part) {
    push_session_field(L, call->session, SESSION_LIST);
    for (size_t i = 0; i < 4; i++) {
        if (i < part->size / sizeof(double)) {
            lua_pushnumber(L, ((const double *)part->in)[i]);
        } else {
            lua_pushnil(L);
        }
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

void pass_string(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    lua_pushstring(L, part->in);
}

void pass_pointer(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    if (part->in) {
        lua_pushlightuserdata(L, (void *)part->in);
    } else {
        lua_pushnil(L);
    }
}

void pass_bytes(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    lua_pushlstring(L, part->in, part->size);
}

void pass_node(lua_State *L, const Call *call, const Part *part) {
    push_object(L, call->session, "node", *(const uint64_t *)part->in);
}

void pass_value(lua_State *L, const Call *call, const Part *part) { push_value(L, call->session, part->in); }

void pass_values(lua_State *L, const Call *call, const Part *part) {
    push_values(L, call->session, *(const MoteValues *)part->in);
}

void pass_struct(lua_State *L, const Call *call, const Part *part) {
    push_struct(L, call->session, part->fields, part->in);
}

void keep_result(lua_State *L, const Call *call) {
    push_session_field(L, call->session, SESSION_KEPT);
    lua_pushvalue(L, -2);
    lua_rawsetp(L, -2, call->function);
    lua_pop(L, 1);
}

void take_id(lua_State *L, const Call *call, const Part *part) { *(uint64_t *)part->out = to_id(L, call->session, -1); }

void take_boolean(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    *(bool *)part->out = lua_toboolean(L, -1);
}

void take_pointer(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    *(void **)part->out = lua_touserdata(L, -1);
}

void take_size(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    *(size_t *)part->out = (size_t)lua_tointeger(L, -1);
}

void take_vector(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    *(MoteVector *)part->out = to_vector(L, -1);
}

void take_quaternion(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    *(MoteQuaternion *)part->out = to_quaternion(L, -1);
}

void take_value(lua_State *L, const Call *call, const Part *part) {
    keep_result(L, call);
    *(MoteValue *)part->out = to_value(L, -1, -1);
}

void take_bytes(lua_State *L, const Call *call, const Part *part) {
    (void)call;
    const char *bytes = lua_tolstring(L, -1, part->count);
    void *copy = malloc(*part->count);
    if (!copy) refuse(L, MOTE_ERROR_OUT_OF_MEMORY, "out of memory");
    *(void **)part->out = memcpy(copy, bytes, *part->count);
}

void mote_free(void *bytes) { free(bytes); }

void take_struct(lua_State *L, const Call *call, const Part *part) {
    keep_result(L, call);
    read_struct(L, call->session, part->fields, part->out);
}

void take_list(lua_State *L, const Call *call, const Part *part) {
    void *items = read_list(L, call->session, part->fields, part->count);
    keep_result(L, call);
    *(void **)part->out = items;
}

static int run(lua_State *L) {
    const Call *call = lua_touserdata(L, 1);
    const Part *result = NULL;
    push_session_field(L, call->session, SESSION_DISPATCH);
    lua_pushstring(L, call->kind);
    lua_pushinteger(L, (lua_Integer)(call->bits - call->session->bits));
    lua_pushstring(L, call->method);
    for (size_t i = 0; i < call->count; i++) {
        const Part *part = &call->parts[i];
        bool is_null = part->is_result ? !part->out || (part->is_many && !part->count) : !part->in;
        if (is_null && part->what) refuse(L, MOTE_ERROR_NULL_POINTER, "%s: %s is null", call->function, part->what);
        if (part->is_result) {
            result = is_null ? NULL : part;
        } else {
            part->carry(L, call, part);
        }
    }
    lua_call(L, lua_gettop(L) - 2, 1);
    if (!result) return 0;
    memset(result->out, 0, result->size);
    result->carry(L, call, result);
    return 0;
}

MoteResult make_call(Call call) {
    MoteResult result = enter_session(call.function, call.kind, call.bits, &call.session);
    if (result == MOTE_SUCCESS) result = protect(call.session, run, &call);
    for (size_t i = 0; result != MOTE_SUCCESS && i < call.count; i++) {
        const Part *part = &call.parts[i];
        if (part->out) memset(part->out, 0, part->size);
        if (part->count) *part->count = 0;
    }
    return result;
}
