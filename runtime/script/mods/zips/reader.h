#pragma once

#include <lua.h>

/* Adds `open_zip` to the core table on top of the stack. */
void open_zips(lua_State *L);
