/* The program's one window, and its input. */
#pragma once

#include "runtime/script/native/binding.h"

/* open(title, width, height) gives a window whose OpenGL context is current, or nil and the reason. */
int window_open(lua_State *L);
