#pragma once

#include "runtime/script/native/binding.h"

/* Grades the target at `index` by the table after it, which is as script/post_process.lua checks it. */
const MoteSurface *check_post_processed(lua_State *L, int index);
