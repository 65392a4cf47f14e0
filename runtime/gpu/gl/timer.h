/* Times a stretch of GPU work without waiting for it. All zeroes is a timer that has measured nothing.
 * OpenGL ES has no timers, so there all work measures 0. */
#pragma once

#include "runtime/gpu/gl/device.h"

/* More than the frames that the GPU can be behind. */
enum { MOTE_TIMER_ROUNDS = 4 };

struct MoteTimer {
    GLuint queries[MOTE_TIMER_ROUNDS][2];
    uint64_t rounds; /* that have been stopped */
    double milliseconds;
    MoteTimer *outer; /* that it runs within */
    bool has_started; /* since it was last armed */
};

/* It starts at the first upload or dispatch, so a stretch with no work makes no GL call, and measures 0. */
void mote_timer_arm(MoteGpu *gpu, MoteTimer *timer);

/* The same, within the one that is armed, which goes on when this one stops. */
void mote_timer_nest(MoteGpu *gpu, MoteTimer *timer);
void mote_timer_notice_work(MoteGpu *gpu);
void mote_timer_stop(MoteGpu *gpu);

/* The latest measurement that has finished. */
double mote_timer_read(MoteTimer *timer);

void mote_timer_free(MoteTimer *timer);
