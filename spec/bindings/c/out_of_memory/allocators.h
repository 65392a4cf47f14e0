/* Counts blocks of memory, and refuses the one that it is told to. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Counters {
    long requests;  /* for a new or a larger block */
    long refuse_at; /* the number of the request that fails, from 1 */
    long refused;
    long blocks; /* that are in use */
} Counters;

/* mote's own C, whose calls the linker sends here with --wrap; and the Lua states of the host and of mods. */
extern Counters c_counters, lua_ledger;

lua_State *new_counted_state(void);
