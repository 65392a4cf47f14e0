/* For the benchmarks: an OpenGL context that mote did not make, set up as a game's might be. */
#pragma once

#include "runtime/script/native/binding.h"

/* in_game_context(width, height, f) calls `f(framebuffer, depth_texture)` under a new context, with that framebuffer
 * bound, and gives its results. mote's own context must be current, and is again afterwards. */
int in_game_context(lua_State *L);
