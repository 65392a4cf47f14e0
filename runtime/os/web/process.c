/* The runtime has one thread in a page, and starts no other thread or process. Its callers then do the work themselves.
 */
#include "runtime/os/process.h"

#include "runtime/os/child_process.h"
#include "runtime/os/threads.h"

/* Most browsers do not tell, so this is what a modest phone has. */
uint64_t mote_physical_memory_bytes(void) { return (uint64_t)4 << 30; }

void mote_process_lock(void) {}

void mote_process_unlock(void) {}

bool mote_thread_start(void (*run)(void)) {
    (void)run;
    return false;
}

int mote_core_count(void) { return 1; }

void mote_threads_lock(void) {}

void mote_threads_unlock(void) {}

void mote_threads_wake_all(void) {}

void mote_threads_wait(void) {}

bool mote_threads_wait_until(double deadline) {
    (void)deadline;
    return false;
}

bool mote_child_process_start(MoteChildProcess *child, const char *path, const char *argument) {
    (void)child, (void)path, (void)argument;
    return false;
}

void mote_child_process_end(MoteChildProcess *child) { (void)child; }

bool mote_socket_send(int socket, const void *bytes, size_t count) {
    (void)socket, (void)bytes, (void)count;
    return false;
}

bool mote_socket_receive(int socket, void *bytes, size_t count) { return mote_socket_send(socket, bytes, count); }
