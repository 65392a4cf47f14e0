/* Times a stretch of GPU work without waiting for it. All zeroes is a timer that has measured nothing. */
#pragma once

#include "runtime/gpu/gpu.h"

typedef struct MoteTimer {
    GLuint queries[2];
    enum { MOTE_TIMER_IDLE, MOTE_TIMER_RUNNING, MOTE_TIMER_PENDING } state;
    double milliseconds;
} MoteTimer;

/* These do nothing while an earlier measurement is still unread, so a world that nobody asks pays nothing. */
void mote_timer_start(MoteTimer *timer);
void mote_timer_stop(MoteTimer *timer);

/* The latest measurement that has finished. */
double mote_timer_read(MoteTimer *timer);

void mote_timer_free(MoteTimer *timer);
