#include "runtime/os/workers.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { MANY_WORKERS = 4, MOST_WORKERS = 8, IDLE_SECONDS = 5 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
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
    pthread_mutex_unlock(&lock);
    task->run(task);
    pthread_mutex_lock(&lock);
    running--;
    if (task->state == MOTE_TASK_ABANDONED) {
        task->destroy(task);
    } else {
        task->state = MOTE_TASK_DONE;
    }
    pthread_cond_broadcast(&changed);
}

static MoteTask *await_task(void) {
    struct timespec deadline = {.tv_sec = time(NULL) + IDLE_SECONDS};
    while (!next_task() && pthread_cond_timedwait(&changed, &lock, &deadline) == 0) continue;
    return next_task();
}

static void *work(void *unused) {
    pthread_mutex_lock(&lock);
    for (MoteTask *task; (task = await_task());) run(task);
    alive--;
    pthread_mutex_unlock(&lock);
    if (on_end) on_end();
    return unused;
}

void mote_worker_on_end(void (*clean_up)(void)) { on_end = clean_up; }

/* One core is left to the game, and so are its signals. */
static void add_worker(void) {
    if (alive == MOST_WORKERS || (alive > 0 && alive + 1 >= sysconf(_SC_NPROCESSORS_ONLN))) return;
    pthread_t thread;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, work, NULL) == 0) {
        pthread_detach(thread);
        alive++;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool mote_task_start(MoteTask *task) {
    pthread_mutex_lock(&lock);
    int wanted = running + 1;
    MoteTask **link = &queue;
    for (; *link; link = &(*link)->next) wanted++;
    if (alive < wanted) add_worker();
    bool starts = alive > 0;
    if (starts) {
        task->state = MOTE_TASK_QUEUED;
        task->next = NULL;
        *link = task;
        pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&lock);
    return starts;
}

static void hurry(MoteTask *task) {
    if (task->can_wait) pthread_cond_broadcast(&changed);
    task->can_wait = false;
}

bool mote_task_is_done(MoteTask *task) {
    pthread_mutex_lock(&lock);
    hurry(task);
    bool is_done = task->state == MOTE_TASK_DONE;
    pthread_mutex_unlock(&lock);
    return is_done;
}

void mote_task_wait(MoteTask *task) {
    pthread_mutex_lock(&lock);
    hurry(task);
    while (task->state != MOTE_TASK_DONE) pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

void mote_task_abandon(MoteTask *task) {
    if (!task) return;
    pthread_mutex_lock(&lock);
    bool is_running = task->state == MOTE_TASK_RUNNING;
    if (task->state == MOTE_TASK_QUEUED) take_out(task);
    task->state = MOTE_TASK_ABANDONED;
    pthread_mutex_unlock(&lock);
    if (!is_running) task->destroy(task);
}
