/* How a call of mote.h fails: a named result, and a sentence for mote_last_error. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "bindings/c/mote.h"
#include "runtime/base/portable.h"

MOTE_PRINTF(2, 3) MoteResult fail(MoteResult result, const char *format, ...);

/* The same from within a protected call. The format is lua_pushfstring's. */
_Noreturn void refuse(lua_State *L, MoteResult result, const char *format, ...);

/* refuse(name, message) for Lua, where a name is such as "STALE_HANDLE". A lack of memory or OpenGL keeps its own. */
int refuse_from_lua(lua_State *L);

/* For the error that a protected call has left on top of the stack. It allocates nothing. */
MoteResult fail_as_raised(lua_State *L);
