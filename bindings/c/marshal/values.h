/* Carries MoteValues to Lua and back. These run only within a protected call. */
#pragma once

#include "bindings/c/marshal/session.h"

/* A whole number becomes an integer, so that a script's "%d" takes it. */
void push_number(lua_State *L, double number);
void push_numbers(lua_State *L, const double *numbers, int count); /* as a list */
void push_value(lua_State *L, const Session *session, const MoteValue *value);
void push_values(lua_State *L, const Session *session, MoteValues values);

MoteVector to_vector(lua_State *L, int index);
MoteColor to_color(lua_State *L, int index);
MoteQuaternion to_quaternion(lua_State *L, int index);

/* From what `flatten` of mote/values.lua gives. The table at `holder` takes the memory. */
MoteValue to_value(lua_State *L, int index, int holder);
MoteValues to_values(lua_State *L, int index, int holder);
