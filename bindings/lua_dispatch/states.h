/* Where libmote's Lua states come from. See dispatch.h. */
#pragma once

#include <lua.h>

/* A state of the private Lua, with no libraries. It is null if there is no memory. */
lua_State *dispatch_new_private_state(void);

/* lua_newstate, in the Lua that runs `L`. */
lua_State *dispatch_new_state_like(lua_State *L, lua_Alloc allocate, void *user);

/* Opens the standard libraries of a private state. It may raise. */
void open_private_libraries(lua_State *L);

/* Call it before any other use of a host's state. It gives null, or else the reason why that state cannot be used. */
const char *accept_host_state(const void *state);
