/* The system's libraries for XML, JSON, zlib and TIFF, as `mote import` needs them. */
#pragma once

#include <lua.h>

/* Puts them where bindings/import/codecs.lua, which describes each, finds them. */
void open_codecs(lua_State *L);

/* (bytes, most pixels a side) -> an image, or nil and the reason */
int decode_tiff(lua_State *L);
