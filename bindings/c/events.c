#include "bindings/c/marshal/call.h"
#include "bindings/c/marshal/callbacks.h"

static const Field EVENT[] = {
    FIELD(MoteEventInfo, kind, AS_INT),
    FIELD(MoteEventInfo, name, AS_STRING),
    FIELD(MoteEventInfo, instance, AS_ID),
    FIELD(MoteEventInfo, particle, AS_UINT32),
    FIELD(MoteEventInfo, position, AS_VECTOR),
    FIELD(MoteEventInfo, velocity, AS_VECTOR),
    FIELD(MoteEventInfo, normal, AS_VECTOR),
    FIELD(MoteEventInfo, value, AS_DOUBLE),
    FIELD(MoteEventInfo, mod, AS_STRING),
    FIELD(MoteEventInfo, data, AS_VALUES),
    END_OF(MoteEventInfo),
};

typedef struct Listener {
    MoteEventCallback *callback;
    void *user;
} Listener;

static int call_back(lua_State *L) {
    const Session *session = closure_session(L);
    if (!session) return 0;
    const Listener *listener = lua_touserdata(L, lua_upvalueindex(2));
    MoteEventInfo event = {0};
    read_record(L, session, EVENT, &event);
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
    push_session_closure(L, call->session, call_back, 1);
}

MoteResult mote_listen(MoteWorldId world, const char *name, MoteEventCallback *callback, void *user,
                       MoteListenerId *listener) {
    Listener given = {callback, user};
    return CALL(world, world, "listen", STRING(name), {.carry = pass_listener, .in = &given},
                TO_OPTIONAL(take_id, listener));
}

MoteResult mote_next_event(MoteWorldId world, MoteEventInfo *event) {
    MoteResult result = CALL(world, world, "next_event", TO_RECORD(EVENT, event));
    /* This is how each frame's loop ends, so it leaves mote_last_error alone. */
    return result == MOTE_SUCCESS && !event->name ? MOTE_ERROR_NOT_FOUND : result;
}
