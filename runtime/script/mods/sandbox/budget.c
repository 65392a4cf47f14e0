/* Holds a guest to its time and memory. */
#include "runtime/os/clock.h"
#include "runtime/script/mods/sandbox/sandbox.h"

const char RAN_TOO_LONG[] = "it ran past its budget of time: is this an endless loop?";
const char STRING_TOO_LONG[] = "it made a string of over 1 MB, which is the most that a mod's may hold";
static const char TOOK_TOO_MUCH[] = "it went past its budget of memory";

enum { LONGEST_PERIOD = 200, LARGE_BLOCK = 1 << 16, STRING_HEADER = 32 };

/* One instruction can go through a whole table or string, and `<` is slow on a string. So the larger those have been,
 * the fewer instructions run between checks. */
enum { BYTES_PER_PERIOD = 8 << 20, STRING_WEIGHT = 8 };

/* An allocator cannot say which line is running, or what is garbage. So it lets a guest past its budget, by up to this
 * factor, until the next instruction. */
enum { OVERDRAFT = 3 };

/* The thread's CPU clock forgives a busy machine, but costs a system call. So it is read only once a call has lasted
 * this long, and then from the start of the next few. */
static const double SHORT_CALL = 1e-3;
enum { EXACT_CALLS = 100 };

void budget_start_clock(Budget *budget) {
    budget->cpu_since = budget->exact_calls > 0 ? mote_thread_seconds() : -1;
    budget->since = mote_steady_seconds();
}

static void charge(Budget *budget, double elapsed) {
    double cpu = mote_thread_seconds();
    double spent = budget->cpu_since < 0 ? SHORT_CALL : cpu - budget->cpu_since;
    if (spent >= SHORT_CALL) budget->exact_calls = EXACT_CALLS;
    budget->left -= spent;
    budget->cpu_since = cpu;
    budget->since += elapsed;
}

void budget_stop_clock(Budget *budget) {
    double elapsed = mote_steady_seconds() - budget->since;
    if (budget->exact_calls > 0) budget->exact_calls--;
    if (elapsed < SHORT_CALL) {
        budget->left -= elapsed;
    } else {
        charge(budget, elapsed);
    }
}

static bool is_out_of_time(Budget *budget) {
    double elapsed = mote_steady_seconds() - budget->since;
    if (elapsed < SHORT_CALL) return elapsed > budget->left;
    if (budget->cpu_since < 0 || elapsed > budget->left) charge(budget, elapsed);
    return budget->left <= 0;
}

static void hook(lua_State *guest, lua_Debug *frame);

void budget_watch(Sandbox *box, lua_State *thread) {
    int period = box->verdict || box->budget.needs_collection || box->budget.overtime ? 1 : box->budget.period;
    box->running = thread;
    if (lua_gethookcount(thread) != period) lua_sethook(thread, hook, LUA_MASKCOUNT, period);
}

/* From here on each instruction fails, so no pcall can swallow the error. */
int budget_condemn(lua_State *guest, const char *verdict) {
    Sandbox *box = sandbox_of(guest);
    if (!box->verdict) {
        note_place(box, guest);
        box->verdict = verdict;
    }
    budget_watch(box, guest);
    lua_pushnil(guest);
    return lua_error(guest);
}

/* Time may run out between two of the mod's functions. It then has a few more steps, to reach a line of its own. */
static bool may_go_on(Sandbox *box, lua_State *guest) {
    enum { LONGEST_OVERTIME = 100 };
    Budget *budget = &box->budget;
    budget->overtime = is_out_of_time(budget) ? budget->overtime + 1 : 0;
    if (budget->overtime == 0) return true;
    note_place(box, guest);
    return box->line == 0 && budget->overtime < LONGEST_OVERTIME;
}

void budget_check(lua_State *guest) {
    Sandbox *box = sandbox_of(guest);
    Budget *budget = &box->budget;
    if (budget->needs_collection && !box->verdict) {
        lua_gc(guest, LUA_GCCOLLECT);
        budget->needs_collection = false;
        if (budget->used > budget->memory) budget_condemn(guest, TOOK_TOO_MUCH);
    }
    if (box->verdict || !may_go_on(box, guest)) budget_condemn(guest, RAN_TOO_LONG);
    budget_watch(box, guest);
}

static void hook(lua_State *guest, lua_Debug *frame) {
    (void)frame;
    budget_check(guest);
}

/* For a new object, `kind` is its type. Only then is the stack sure to be in one piece. */
static bool may_grow(Sandbox *box, size_t kind, size_t bytes, size_t growth) {
    Budget *budget = &box->budget;
    bool is_string = kind == LUA_TSTRING;
    if (is_string && bytes > LONGEST_STRING + STRING_HEADER && !box->verdict) {
        note_place(box, box->running);
        box->verdict = STRING_TOO_LONG;
    }
    if (growth / OVERDRAFT + budget->used / OVERDRAFT > budget->memory && !box->verdict) box->verdict = TOOK_TOO_MUCH;
    if (budget->used + growth > budget->memory) budget->needs_collection = true;

    size_t weight = is_string ? bytes * STRING_WEIGHT : bytes;
    if (weight > budget->heaviest) {
        budget->heaviest = weight;
        budget->period = (int)MOTE_MIN(BYTES_PER_PERIOD / weight + 1, (size_t)LONGEST_PERIOD);
    }
    budget_watch(box, box->running);
    return !box->verdict || bytes < LARGE_BLOCK;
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
