/* The guard over the game's scripts, which run in the host's own Lua state. */
#pragma once

#include <lua.h>
#include <stdbool.h>

/* guard.c. These are for a C function that a script may have called. */

/* Whether a guarded call is under way, and the caller is not mote's own Lua, which is always left to finish. */
bool guard_holds_caller(lua_State *L);

/* It raises at the script's line, if the script has run out of time. */
void guard_check(lua_State *L);

/* The same, if the script could not take this much more without running out of time or memory. */
void guard_afford(lua_State *L, double seconds, double bytes);

/* library.c */

/* Pushes the list of replacements that the next function takes. */
void push_guarded_library(lua_State *L);

/* Puts the replacements into `string` and `table`, or Lua's own functions back. It cannot raise. */
void use_guarded_library(lua_State *L, int list, bool is_guarded);
