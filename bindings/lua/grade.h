#pragma once

#include "bindings/lua/binding.h"

/* Grades the target at `index` by the table after it, which is as mote/grade.lua checks it. */
const MoteSurface *check_graded(lua_State *L, int index);
