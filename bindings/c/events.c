#include "bindings/c/marshal/call.h"
#include "bindings/c/marshal/callbacks.h"

static const StructMember EVENT[] = {
    MEMBER(MoteEventInfo, kind, AS_INT),          MEMBER(MoteEventInfo, name, AS_STRING),
    MEMBER(MoteEventInfo, instance, AS_ID),       MEMBER(MoteEventInfo, particle, AS_UINT32),
    MEMBER(MoteEventInfo, position, AS_VECTOR),   MEMBER(MoteEventInfo, velocity, AS_VECTOR),
    MEMBER(MoteEventInfo, normal, AS_VECTOR),     MEMBER(MoteEventInfo, value, AS_DOUBLE),
    MEMBER(MoteEventInfo, mod, AS_STRING),        MEMBER(MoteEventInfo, data, AS_VALUES),
    MEMBER(MoteEventInfo, user_data, AS_POINTER), END_OF(MoteEventInfo),
};

typedef struct Listener {
    MoteEventCallback *callback;
    void *user;
    lua_CFunction call_back;
} Listener;

static int call_back(lua_State *L) {
    const Session *session = closure_session(L);
    if (!session) return 0;
    const Listener *listener = lua_touserdata(L, lua_upvalueindex(2));
    MoteEventInfo event = {0};
    read_struct(L, session, EVENT, &event);
    listener->callback(listener->user, &event);
    return 0;
}

/* It takes the fields of an instance's end one by one, and needs no session: the last come as that is destroyed. */
static int call_back_for_instance(lua_State *L) {
    const Listener *listener = lua_touserdata(L, lua_upvalueindex(2));
    MoteEventInfo event = {
        .kind = (MoteEventKind)lua_tointeger(L, 1),
        .name = lua_tostring(L, 2),
        .instance = {(uint64_t)lua_tointeger(L, lua_upvalueindex(1)) + (uint64_t)lua_tointeger(L, 3)},
        .user_data = lua_touserdata(L, 4),
    };
    listener->callback(listener->user, &event);
    return 0;
}

static void pass_listener(lua_State *L, const Call *call, const Part *part) {
    const Listener *listener = part->in;
    if (!listener->callback) {
        lua_pushnil(L);
        return;
    }
    *(Listener *)lua_newuserdatauv(L, sizeof *listener, 0) = *listener;
    push_session_closure(L, call->session, listener->call_back, 1);
}

MoteResult mote_listen(MoteWorldId world, const char *name, MoteEventCallback *callback, void *user,
                       MoteListenerId *listener) {
    Listener given = {callback, user, call_back};
    return CALL(world, world, "listen", STRING(name), {.carry = pass_listener, .in = &given},
                TO_OPTIONAL(take_id, listener));
}

MoteResult mote_listen_to_instances(MoteWorldId world, MoteEventKind kind, MoteEventCallback *callback, void *user,
                                    MoteListenerId *listener) {
    Listener given = {callback, user, call_back_for_instance};
    double number = kind;
    return CALL(world, world, "listen_to_instances", NUMBER(number), {.carry = pass_listener, .in = &given},
                TO_OPTIONAL(take_id, listener));
}

MoteResult mote_next_event(MoteWorldId world, MoteEventInfo *event) {
    MoteResult result = CALL(world, world, "next_event", TO_STRUCT(EVENT, event));
    /* This is how each frame's loop ends, so it leaves mote_last_error alone. */
    return result == MOTE_SUCCESS && !event->name ? MOTE_ERROR_NOT_FOUND : result;
}
