/* Times a stretch of GPU work without waiting for it. All zeroes is a timer that has measured nothing. */
#pragma once

#include "runtime/gpu/gpu.h"

/* More than the frames that the GPU can be behind. */
enum { MOTE_TIMER_ROUNDS = 4 };

typedef struct MoteTimer {
    GLuint queries[MOTE_TIMER_ROUNDS][2];
    uint64_t rounds; /* that have been stopped */
    double milliseconds;
} MoteTimer;

void mote_timer_start(MoteTimer *timer);
void mote_timer_stop(MoteTimer *timer);

/* The latest measurement that has finished. */
double mote_timer_read(MoteTimer *timer);

void mote_timer_free(MoteTimer *timer);
