#include "runtime/os/process.h"

#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

uint64_t mote_physical_memory_bytes(void) {
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

void mote_process_lock(void) { pthread_mutex_lock(&lock); }

void mote_process_unlock(void) { pthread_mutex_unlock(&lock); }
