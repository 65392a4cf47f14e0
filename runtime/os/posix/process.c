#include "runtime/os/process.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

uint64_t mote_physical_memory_bytes(void) {
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

static void hang_up(int number) {
    (void)number;
    (void)raise(SIGTERM);
}

void mote_terminate_on_hang_up(void) {
    struct sigaction action;
    if (sigaction(SIGHUP, NULL, &action) != 0 || action.sa_handler != SIG_DFL) return;
    action.sa_handler = hang_up;
    (void)sigaction(SIGHUP, &action, NULL);
}

void mote_process_lock(void) { pthread_mutex_lock(&lock); }

void mote_process_unlock(void) { pthread_mutex_unlock(&lock); }
