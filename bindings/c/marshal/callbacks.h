/* The host's log function and file reader, and what else of C the Lua half needs. */
#pragma once

#include "bindings/c/marshal/session.h"

/* Pushes a `mote.c.Host`: see mote/session.lua. */
void push_callbacks(lua_State *L, const Session *session);

/* Pushes a closure of `f` that has the session's id as its first upvalue, and the `others` on the stack after it. */
void push_session_closure(lua_State *L, const Session *session, lua_CFunction f, int others);

/* From within such a closure. It is null once the world has been destroyed, and so may the host's data be. */
Session *closure_session(lua_State *L);
