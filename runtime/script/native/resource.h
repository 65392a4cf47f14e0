/* A field's or a mesh's numbers, as a userdata. */
#pragma once

#include "runtime/assets/grid.h"
#include "runtime/script/native/binding.h"

#define RESOURCE_TYPE "mote.core.resource"

static inline MoteResource *check_resource(lua_State *L, int index) { return luaL_checkudata(L, index, RESOURCE_TYPE); }

MoteResource *push_resource(lua_State *L);

/* Gives the resource on top of the stack, or nil and why not. */
int finish_resource(lua_State *L, MoteStatus status);
