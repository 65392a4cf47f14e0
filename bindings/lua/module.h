/* The ways into mote's Lua half. */
#pragma once

#include <lua.h>

#include "runtime/base/embedded.h"

__attribute__((visibility("default"))) int luaopen_mote(lua_State *L);

/* Adds Lua sources to those that mote's private `require` finds, and pushes that function. */
void push_private_require(lua_State *L, const MoteEmbeddedFile *files);
