/* Lua's matcher cannot be interrupted, and some patterns take it years. These try the same things in the same order,
 * and call `check` as they go, which raises to stop them. Whatever they get through, Lua's gets through in about the
 * same time. Each reads the arguments of the function of `string` that it is named after. */
#pragma once

#include <lua.h>

typedef void SearchCheck(lua_State *L);

void rehearse_find(lua_State *L, SearchCheck *check);
void rehearse_match(lua_State *L, SearchCheck *check);
void rehearse_gmatch(lua_State *L, SearchCheck *check);

/* Returns how many characters of replacement the call would go through. */
double rehearse_gsub(lua_State *L, SearchCheck *check);
