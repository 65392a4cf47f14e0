/* What workers.c needs from the system: threads, and one lock with one condition variable. */
#pragma once

#include <stdbool.h>

/* Nothing waits for the thread to end, and it gets none of the process's signals. */
bool mote_thread_start(void (*run)(void));

int mote_core_count(void);

void mote_threads_lock(void);
void mote_threads_unlock(void);
void mote_threads_wake_all(void);

/* These are called with the lock held, and may return for no reason. The second gives false once its deadline, which is
 * in mote_calendar_seconds, has passed. */
void mote_threads_wait(void);
bool mote_threads_wait_until(double deadline);
