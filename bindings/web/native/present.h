#pragma once

#include <lua.h>

/* present(world, target, post_process) shows a target's picture on the canvas. The first two are of `core`. */
int present(lua_State *L);
