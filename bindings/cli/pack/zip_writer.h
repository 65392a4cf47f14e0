/* Writes the zips of `mote pack`. */
#pragma once

#include <lua.h>

/* Puts a function in the registry, as "mote.write_zip". It takes a list of { name, bytes }, and gives a zip's bytes. */
void open_zip_writer(lua_State *L);
