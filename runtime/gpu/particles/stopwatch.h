/* The GPU's time for one batch, over the stretches of work that it has in an update and in a draw. A batch that has a
 * stopwatch shares no dispatch and no draw call. Nothing waits for the GPU. */
#pragma once

#include "runtime/gpu/gl/stamps.h"
#include "runtime/gpu/gl/timer.h"

typedef enum MoteActivity { MOTE_UPDATING, MOTE_DRAWING, MOTE_ACTIVITY_COUNT } MoteActivity;

/* What a world is doing, and how often it has begun each. */
typedef struct MoteStopwatchRound {
    MoteActivity activity;
    uint32_t numbers[MOTE_ACTIVITY_COUNT];
} MoteStopwatchRound;

/* Only the first stretches of a round are timed, and they stand for the rest. */
enum { MOTE_TIMED_STRETCHES = 12 };

typedef struct MoteStopwatch {
    struct {
        uint32_t round, stretches;
        MoteTimer timers[MOTE_TIMED_STRETCHES];
    } activities[MOTE_ACTIVITY_COUNT];
    MoteStamps *stamps; /* in place of those, in the world's own stopwatch, which it lends to batches */
} MoteStopwatch;

static inline void mote_stopwatch_begin_round(MoteStopwatchRound *round, MoteActivity activity) {
    round->activity = activity;
    round->numbers[activity]++;
}

/* These two go round a stretch of work. A null stopwatch does nothing. */
void mote_stopwatch_start(MoteGpu *gpu, MoteStopwatch *stopwatch);
void mote_stopwatch_stop(MoteGpu *gpu, MoteStopwatch *stopwatch);

/* Makes the stopwatch if it is null. It gives the time of a recent update and draw. */
MoteStatus mote_stopwatch_read(const MoteGpu *gpu, MoteStopwatch **stopwatch, double *milliseconds);

/* It leaves alone one that has been lent. */
void mote_stopwatch_free(MoteStopwatch *stopwatch);
