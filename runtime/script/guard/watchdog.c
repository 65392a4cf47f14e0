#include "runtime/script/guard/watchdog.h"

#include <math.h>

#include "runtime/os/clock.h"

/* Anything shorter than this is charged by the steady clock. The thread's CPU clock forgives a busy machine, but costs
 * a system call. So it is read only once a call has lasted this long, and then from the start of the next few. */
static const double SHORT_TIME = 1e-3;
enum { EXACT_CALLS = 100 };

void watchdog_start(Watchdog *watchdog) {
    watchdog->cpu_since = watchdog->exact_calls > 0 ? mote_thread_seconds() : -1;
    watchdog->since = mote_steady_seconds();
}

static double cpu_time_spent(Watchdog *watchdog) {
    double cpu = mote_thread_seconds();
    double spent = watchdog->cpu_since < 0 ? SHORT_TIME : cpu - watchdog->cpu_since;
    if (spent >= SHORT_TIME) watchdog->exact_calls = EXACT_CALLS;
    watchdog->cpu_since = cpu;
    return spent;
}

/* The cap on a discounted charge also forgives a process that was suspended. */
static void charge(Watchdog *watchdog, double elapsed) {
    watchdog->since += elapsed;
    watchdog->last_gap = elapsed;
    if (elapsed < SHORT_TIME) {
        watchdog->spent += elapsed;
    } else if (watchdog->discounts_c) {
        watchdog->spent += fmin(SHORT_TIME + elapsed / 10, WATCHDOG_LONGEST_CHARGE);
    } else {
        double stretch = cpu_time_spent(watchdog);
        watchdog->spent += stretch;
        watchdog->longest = fmax(watchdog->longest, stretch);
    }
}

void watchdog_stop(Watchdog *watchdog) {
    if (watchdog->exact_calls > 0) watchdog->exact_calls--;
    charge(watchdog, mote_steady_seconds() - watchdog->since);
}

/* One that discounts C is charged at every check, since a long gap between two checks is how a stay in C shows. */
bool watchdog_is_out_of_time(Watchdog *watchdog) {
    double elapsed = mote_steady_seconds() - watchdog->since;
    bool is_charged = watchdog->discounts_c || elapsed >= SHORT_TIME;
    if (is_charged) charge(watchdog, elapsed);
    return watchdog->spent + (is_charged ? 0 : elapsed) >= watchdog->allowed + watchdog->longest;
}

void watchdog_discount(Watchdog *watchdog, bool discounts_c) {
    if (watchdog->discounts_c && !discounts_c) watchdog->cpu_since = mote_thread_seconds();
    watchdog->discounts_c = discounts_c;
}

/* Setting a hook restarts its count, so one that is already right is left alone. */
void watchdog_watch(const Watchdog *watchdog, lua_State *thread, bool is_urgent) {
    int period = is_urgent || watchdog->abort_reason ? 1 : watchdog->period;
    if (lua_gethookcount(thread) != period || lua_gethook(thread) != watchdog->hook)
        lua_sethook(thread, watchdog->hook, LUA_MASKCOUNT, period);
}
