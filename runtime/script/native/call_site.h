#pragma once

#include <lua.h>

/* call_site(thread, level) gives the index, from 0, of the instruction that a Lua function on a thread's stack is
 * running, and that instruction. */
int call_site(lua_State *L);
