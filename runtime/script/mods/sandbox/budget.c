/* Holds a guest to its time and memory. */
#include "runtime/script/mods/sandbox/sandbox.h"

const char RAN_TOO_LONG[] = "it ran past its budget of time: is this an endless loop?";
const char STRING_TOO_LONG[] = "it made a string of over 1 MB, which is the most that a mod's may hold";
static const char TOOK_TOO_MUCH[] = "it went past its budget of memory";

enum { LARGE_BLOCK = 1 << 16, STRING_HEADER = 32 };

/* One instruction can go through a whole table or string, and `<` is slow on a string. So the larger those have been,
 * the fewer instructions run between checks. */
enum { BYTES_PER_PERIOD = 8 << 20, STRING_WEIGHT = 8 };

/* An allocator cannot say which line is running, or what is garbage. So it lets a guest past its budget, by up to this
 * factor, until the next instruction. */
enum { MEMORY_GRACE = 3 };

void budget_watch(Sandbox *box, lua_State *thread) {
    box->running = thread;
    watchdog_watch(&box->watchdog, thread, box->budget.needs_collection || box->budget.time_grace);
}

int budget_abort(lua_State *guest, const char *abort_reason) {
    Sandbox *box = sandbox_of(guest);
    if (!box->watchdog.abort_reason) {
        note_place(box, guest);
        box->watchdog.abort_reason = abort_reason;
    }
    budget_watch(box, guest);
    lua_pushnil(guest);
    return lua_error(guest);
}

/* Time may run out between two of the mod's functions. It then has a few more steps, to reach a line of its own. */
static bool may_go_on(Sandbox *box, lua_State *guest) {
    enum { LONGEST_TIME_GRACE = 100 };
    Budget *budget = &box->budget;
    budget->time_grace = watchdog_is_out_of_time(&box->watchdog) ? budget->time_grace + 1 : 0;
    if (budget->time_grace == 0) return true;
    note_place(box, guest);
    return box->line == 0 && budget->time_grace < LONGEST_TIME_GRACE;
}

void budget_check(lua_State *guest) {
    Sandbox *box = sandbox_of(guest);
    Budget *budget = &box->budget;
    if (budget->needs_collection && !box->watchdog.abort_reason) {
        lua_gc(guest, LUA_GCCOLLECT);
        budget->needs_collection = false;
        if (budget->used > budget->memory) budget_abort(guest, TOOK_TOO_MUCH);
    }
    if (box->watchdog.abort_reason || !may_go_on(box, guest)) budget_abort(guest, RAN_TOO_LONG);
    budget_watch(box, guest);
}

void budget_hook(lua_State *guest, lua_Debug *frame) {
    (void)frame;
    budget_check(guest);
    Sandbox *box = sandbox_of(guest);
    if (guest != box->pausing || box->watchdog.spent < box->budget.pause_after || !lua_isyieldable(guest)) return;
    box->pausing = NULL;
    lua_yield(guest, 0);
}

/* For a new object, `kind` is its type. Only then is the stack sure to be in one piece. */
static bool may_grow(Sandbox *box, size_t kind, size_t bytes, size_t growth) {
    Budget *budget = &box->budget;
    bool is_string = kind == LUA_TSTRING;
    if (is_string && bytes > LONGEST_STRING + STRING_HEADER && !box->watchdog.abort_reason) {
        note_place(box, box->running);
        box->watchdog.abort_reason = STRING_TOO_LONG;
    }
    if (growth / MEMORY_GRACE + budget->used / MEMORY_GRACE > budget->memory && !box->watchdog.abort_reason)
        box->watchdog.abort_reason = TOOK_TOO_MUCH;
    if (budget->used + growth > budget->memory) budget->needs_collection = true;

    size_t weight = is_string ? bytes * STRING_WEIGHT : bytes;
    if (weight > budget->heaviest) {
        budget->heaviest = weight;
        box->watchdog.period = (int)MOTE_MIN(BYTES_PER_PERIOD / weight + 1, (size_t)WATCHDOG_LONGEST_PERIOD);
    }
    budget_watch(box, box->running);
    return !box->watchdog.abort_reason || bytes < LARGE_BLOCK;
}

void *budget_allocate(void *sandbox, void *block, size_t old_bytes, size_t bytes) {
    Sandbox *box = sandbox;
    size_t had = block ? old_bytes : 0;
    if (bytes == 0) {
        free(block);
        box->budget.used -= had;
        return NULL;
    }
    if (bytes > had && box->depth > 0 && !may_grow(box, block ? 0 : old_bytes, bytes, bytes - had)) return NULL;
    void *moved = realloc(block, bytes);
    if (moved) box->budget.used += bytes - had;
    return moved;
}
