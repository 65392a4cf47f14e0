/* `require "mote"`. */
#pragma once

#include "runtime/base/portable.h"
#include "runtime/script/native/require.h"

MOTE_EXPORT int luaopen_mote(lua_State *L);
