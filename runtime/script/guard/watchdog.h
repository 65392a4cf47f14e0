/* Stops Lua code that runs for too long. A count hook looks at the clock every few instructions. Once the code has been
 * aborted, the hook runs at every instruction and raises, so that no pcall can swallow the error.
 * guard.c has one for the game's scripts, and each mod's sandbox has its own. */
#pragma once

#include <lua.h>
#include <stdbool.h>

enum { WATCHDOG_LONGEST_PERIOD = 200 };

/* The most that a watchdog which discounts C charges for one stay there, in seconds. */
#define WATCHDOG_LONGEST_CHARGE 0.1

typedef struct Watchdog {
    lua_Hook hook;            /* its owner's, which calls the functions below and raises the error */
    int period;               /* instructions between calls of the hook */
    const char *abort_reason; /* null while the code may run */
    double allowed, spent;    /* seconds */

    /* The longest stretch of `spent` between two checks. It is allowed on top, since one slow call is no loop. */
    double longest;

    /* A long stay in C is most often a shader's compile. With this, it is charged at a tenth of its real time. Without
     * it, all time is charged as the thread's CPU time. */
    bool discounts_c;
    double since, cpu_since; /* `cpu_since` is negative until that clock has been read */
    double last_gap;         /* between the last two checks that were charged, by the steady clock */
    int exact_calls;         /* how many more starts are to read the CPU clock */
} Watchdog;

/* Time is charged only between these two. */
void watchdog_start(Watchdog *watchdog);
void watchdog_stop(Watchdog *watchdog);

bool watchdog_is_out_of_time(Watchdog *watchdog);

/* Changes `discounts_c` for what follows the latest check. */
void watchdog_discount(Watchdog *watchdog, bool discounts_c);

/* Sets the hook on a thread. If `is_urgent`, or after an abort, it runs at the next instruction. */
void watchdog_watch(const Watchdog *watchdog, lua_State *thread, bool is_urgent);
