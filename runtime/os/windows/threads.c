#include "runtime/os/threads.h"

#include "runtime/os/clock.h"
#include "runtime/os/windows/system.h"

/* As on Linux. A thread would otherwise get the host's size, which is often 1 MB. */
enum { STACK_BYTES = 8 << 20 };

static SRWLOCK lock = SRWLOCK_INIT;
static CONDITION_VARIABLE changed = CONDITION_VARIABLE_INIT;

static DWORD WINAPI enter(void *run) {
    ((void (*)(void))run)();
    return 0;
}

bool mote_thread_start(void (*run)(void)) {
    mote_keep_loaded();
    HANDLE thread = CreateThread(NULL, STACK_BYTES, enter, (void *)run, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread) CloseHandle(thread);
    return thread != NULL;
}

int mote_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

void mote_threads_lock(void) { AcquireSRWLockExclusive(&lock); }

void mote_threads_unlock(void) { ReleaseSRWLockExclusive(&lock); }

void mote_threads_wake_all(void) { WakeAllConditionVariable(&changed); }

void mote_threads_wait(void) { SleepConditionVariableSRW(&changed, &lock, INFINITE, 0); }

bool mote_threads_wait_until(double deadline) {
    double seconds = deadline - mote_calendar_seconds();
    return seconds > 0 && SleepConditionVariableSRW(&changed, &lock, (DWORD)(seconds * 1000), 0);
}
