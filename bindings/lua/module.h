/* `require "mote"`. */
#pragma once

#include "runtime/script/native/require.h"

__attribute__((visibility("default"))) int luaopen_mote(lua_State *L);
