#include "runtime/os/workers.h"

#include <stddef.h>

#include "runtime/os/clock.h"
#include "runtime/os/threads.h"

enum { MANY_WORKERS = 4, MOST_WORKERS = 8, IDLE_SECONDS = 5 };

static MoteTask *queue; /* oldest first */
static int alive, running;
static _Thread_local void (*on_end)(void);

static void take_out(const MoteTask *task) {
    MoteTask **link = &queue;
    while (*link != task) link = &(*link)->next;
    *link = task->next;
}

static MoteTask *next_task(void) {
    MoteTask *task = queue;
    while (task && task->can_wait && alive < MANY_WORKERS) task = task->next;
    return task || running ? task : queue;
}

/* These two are called with the lock held. */
static void run(MoteTask *task) {
    take_out(task);
    task->state = MOTE_TASK_RUNNING;
    running++;
    mote_threads_unlock();
    task->run(task);
    mote_threads_lock();
    running--;
    if (task->state == MOTE_TASK_ABANDONED) {
        task->destroy(task);
    } else {
        task->state = MOTE_TASK_DONE;
    }
    mote_threads_wake_all();
}

static MoteTask *await_task(void) {
    double deadline = mote_calendar_seconds() + IDLE_SECONDS;
    while (!next_task() && mote_threads_wait_until(deadline)) continue;
    return next_task();
}

static void work(void) {
    mote_threads_lock();
    for (MoteTask *task; (task = await_task());) run(task);
    alive--;
    mote_threads_unlock();
    if (on_end) on_end();
}

void mote_worker_on_end(void (*clean_up)(void)) { on_end = clean_up; }

/* One core is left to the game. */
static void add_worker(void) {
    if (alive == MOST_WORKERS || (alive > 0 && alive + 1 >= mote_core_count())) return;
    if (mote_thread_start(work)) alive++;
}

bool mote_task_start(MoteTask *task) {
    mote_threads_lock();
    int wanted = running + 1;
    MoteTask **link = &queue;
    for (; *link; link = &(*link)->next) wanted++;
    if (alive < wanted) add_worker();
    bool starts = alive > 0;
    if (starts) {
        task->state = MOTE_TASK_QUEUED;
        task->next = NULL;
        *link = task;
        mote_threads_wake_all();
    }
    mote_threads_unlock();
    return starts;
}

static void hurry(MoteTask *task) {
    if (task->can_wait) mote_threads_wake_all();
    task->can_wait = false;
}

bool mote_task_is_done(MoteTask *task) {
    mote_threads_lock();
    hurry(task);
    bool is_done = task->state == MOTE_TASK_DONE;
    mote_threads_unlock();
    return is_done;
}

void mote_task_wait(MoteTask *task) {
    mote_threads_lock();
    hurry(task);
    while (task->state != MOTE_TASK_DONE) mote_threads_wait();
    mote_threads_unlock();
}

void mote_task_abandon(MoteTask *task) {
    if (!task) return;
    mote_threads_lock();
    bool is_running = task->state == MOTE_TASK_RUNNING;
    if (task->state == MOTE_TASK_QUEUED) take_out(task);
    task->state = MOTE_TASK_ABANDONED;
    mote_threads_unlock();
    if (!is_running) task->destroy(task);
}
