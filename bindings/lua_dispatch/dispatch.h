/* libmote works with two Luas: its private one, and that of a host which gives it a `lua_State`. They may be different
 * releases of 5.4, so neither's code may run on the other's states.
 *
 * The build puts this header before each file of libmote that calls Lua. It renames every function of Lua's to one in
 * dispatch.c, which passes the call to the Lua that made the state. The module and the program call Lua directly. */
#pragma once

#include "lua_renames.h"

#include <lauxlib.h>
#include <lua.h>

#include "bindings/lua_dispatch/states.h"
#include "runtime/base/portable.h"

#define NEW_STATE_LIKE dispatch_new_state_like

/* libmote does not export the module's entry. */
#undef MOTE_EXPORT
#define MOTE_EXPORT
