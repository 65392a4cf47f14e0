#include "runtime/os/process.h"

#include <signal.h>

#include "runtime/os/windows/system.h"

static SRWLOCK lock = SRWLOCK_INIT;

uint64_t mote_physical_memory_bytes(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    return memory.ullTotalPhys;
}

/* Windows ends the process when this returns, or else after five seconds. */
static BOOL WINAPI hang_up(DWORD event) {
    if (event != CTRL_CLOSE_EVENT) return FALSE;
    (void)raise(SIGTERM);
    Sleep(INFINITE);
    return TRUE;
}

void mote_terminate_on_hang_up(void) { SetConsoleCtrlHandler(hang_up, TRUE); }

void mote_process_lock(void) { AcquireSRWLockExclusive(&lock); }

void mote_process_unlock(void) { ReleaseSRWLockExclusive(&lock); }
