/* The way into mote's Lua half. */
#pragma once

#include <lua.h>

#include "runtime/base/embedded.h"

/* Adds Lua sources to those that mote's private `require` finds, and pushes that function. `files` may be null. */
void push_private_require(lua_State *L, const MoteEmbeddedFile *files);
