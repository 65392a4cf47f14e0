#include "runtime/os/clock.h"

#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double mote_steady_seconds(void) { return read_clock(CLOCK_MONOTONIC); }

double mote_thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

double mote_calendar_seconds(void) { return read_clock(CLOCK_REALTIME); }
