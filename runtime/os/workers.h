/* Threads for work that a frame must not wait for. They start when there is work, and end soon after the last of it. */
#pragma once

#include <stdbool.h>

/* The caller puts one at the start of a struct from malloc, and fills in the first three fields. */
typedef struct MoteTask {
    void (*run)(struct MoteTask *task);
    void (*destroy)(struct MoteTask *task);
    bool can_wait; /* where there are few threads, it starts only once no other task is left */

    enum { MOTE_TASK_HELD, MOTE_TASK_QUEUED, MOTE_TASK_RUNNING, MOTE_TASK_ABANDONED, MOTE_TASK_DONE } state;
    struct MoteTask *next;
} MoteTask;

/* Gives false if there is no thread for it. The task is then left to `mote_task_abandon`. */
bool mote_task_start(MoteTask *task);

/* These two also stop it from waiting for others. */
bool mote_task_is_done(MoteTask *task);
void mote_task_wait(MoteTask *task);

/* Destroys it now, or once it has finished if it is running. It may be null. */
void mote_task_abandon(MoteTask *task);

/* For a task: names the one function that its thread calls as it ends. */
void mote_worker_on_end(void (*clean_up)(void));
