#include "runtime/os/threads.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

static void *enter(void *run) {
    ((void (*)(void))run)();
    return NULL;
}

bool mote_thread_start(void (*run)(void)) {
    pthread_t thread;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool has_started = pthread_create(&thread, NULL, enter, (void *)run) == 0;
    if (has_started) pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}

int mote_core_count(void) { return (int)sysconf(_SC_NPROCESSORS_ONLN); }

void mote_threads_lock(void) { pthread_mutex_lock(&lock); }

void mote_threads_unlock(void) { pthread_mutex_unlock(&lock); }

void mote_threads_wake_all(void) { pthread_cond_broadcast(&changed); }

void mote_threads_wait(void) { pthread_cond_wait(&changed, &lock); }

bool mote_threads_wait_until(double deadline) {
    return pthread_cond_timedwait(&changed, &lock, &(struct timespec){.tv_sec = (time_t)deadline}) == 0;
}
