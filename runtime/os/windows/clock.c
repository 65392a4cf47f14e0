#include "runtime/os/clock.h"

#include <intrin.h>

#include "runtime/os/windows/system.h"

static double seconds_in(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 1e7;
}

double mote_steady_seconds(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

typedef struct Reading {
    double steady, thread;
    uint64_t all_cycles, own_cycles;
} Reading;

static double coarse_thread_seconds(void) {
    FILETIME created, ended, kernel = {0}, user = {0};
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    return seconds_in(kernel) + seconds_in(user);
}

/* GetThreadTimes moves in steps of 16 ms, which is more than a mod's budget. So this takes the thread's share of the
 * cycles since its last reading. Wine counts no cycles, and there the steps are spread out to the pace of real time. */
double mote_thread_seconds(void) {
    static _Thread_local Reading last;
    Reading now = {.steady = mote_steady_seconds(), .all_cycles = __rdtsc()};
    double elapsed = now.steady - last.steady, used;
    if (QueryThreadCycleTime(GetCurrentThread(), &now.own_cycles) && now.own_cycles > 0) {
        used = elapsed * (double)(now.own_cycles - last.own_cycles) / (double)(now.all_cycles - last.all_cycles);
    } else {
        used = coarse_thread_seconds() - last.thread;
    }
    now.thread = last.thread + (used < elapsed ? used : elapsed);
    last = now;
    return now.thread;
}

/* Windows counts from 1601. */
double mote_calendar_seconds(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return seconds_in(now) - 11644473600.0;
}
