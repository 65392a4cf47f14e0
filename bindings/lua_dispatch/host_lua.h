/* The functions of the host's Lua. They are null until `accept_host_state` has found them. */
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

/* The build writes lua_functions.h from Lua's headers. Each of its lines uses one of these two macros, or OTHER for a
 * function that dispatch.c passes on by hand. */
#define FUNCTION(type, name, parameters, arguments) OTHER(type, name, parameters)
#define PROCEDURE(name, parameters, arguments) OTHER(void, name, parameters)

typedef struct HostLua {
#define OTHER(type, name, parameters) type(*name) parameters; // NOLINT(bugprone-macro-parentheses)
#include "lua_functions.h"
#undef OTHER
} HostLua;

extern HostLua host_lua;
