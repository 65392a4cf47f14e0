/* A world of mote.h, with the Lua state that it lives in. mote/session.lua is its other half. */
#pragma once

#include "bindings/c/marshal/results.h"

/* An id is its world's number, above the serial number of what it names. A world's own serial number is 0. */
enum { SERIAL_BITS = 40 };

/* The fields of the table that mote/session.lua gives. */
enum { SESSION_DISPATCH = 1, SESSION_RESOLVE, SESSION_IDENTIFY, SESSION_KEPT, SESSION_VALUES, SESSION_LIST };

typedef struct Session {
    uint64_t bits; /* of its id */
    MoteWorldDesc desc;
    lua_State *state;
    lua_State *thread; /* its own, so that the host's stack is never touched */
    int thread_reference, table_reference;
    int depth;    /* of the calls that are under way. It is not freed until they have returned */
    bool reading; /* the host's file reader is running */
    bool destroyed;
    struct Session *next;
} Session;

/* Null unless that id's world lives. */
Session *find_session(uint64_t bits);

/* The same for a call of mote.h, whose `function` takes an id of this `kind`. */
MoteResult enter_session(const char *function, const char *kind, uint64_t bits, Session **session);

/* Runs `f` protected, with `context` as its one argument. The session may be freed when this returns. */
MoteResult protect(Session *session, lua_CFunction f, void *context);

void push_session_field(lua_State *L, const Session *session, int field);
