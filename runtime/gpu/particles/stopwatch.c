#include "runtime/gpu/particles/stopwatch.h"

#include "runtime/gpu/particles/shared.h"

void mote_stopwatch_start(MoteGpu *gpu, MoteStopwatch *stopwatch) {
    if (!stopwatch) return;
    if (stopwatch->stamps) {
        mote_stamps_add(stopwatch->stamps);
        return;
    }
    const MoteStopwatchRound *round = &gpu->shared->round;
    uint32_t *stretches = &stopwatch->activities[round->activity].stretches;
    if (stopwatch->activities[round->activity].round != round->numbers[round->activity]) *stretches = 0;
    stopwatch->activities[round->activity].round = round->numbers[round->activity];
    if (*stretches >= MOTE_TIMED_STRETCHES) return;
    mote_timer_nest(gpu, &stopwatch->activities[round->activity].timers[*stretches]);
    mote_timer_notice_work(gpu);
}

void mote_stopwatch_stop(MoteGpu *gpu, MoteStopwatch *stopwatch) {
    if (!stopwatch) return;
    if (stopwatch->stamps) {
        mote_stamps_add(stopwatch->stamps);
    } else if (stopwatch->activities[gpu->shared->round.activity].stretches++ < MOTE_TIMED_STRETCHES) {
        mote_timer_stop(gpu);
    }
}

MoteStatus mote_stopwatch_read(const MoteGpu *gpu, MoteStopwatch **stopwatch, double *milliseconds) {
    if (!*stopwatch) *stopwatch = calloc(1, sizeof **stopwatch);
    if (!*stopwatch) return MOTE_FAIL_MEMORY();
    *milliseconds = 0;
    for (int activity = 0; activity < MOTE_ACTIVITY_COUNT; activity++) {
        if ((*stopwatch)->activities[activity].round != gpu->shared->round.numbers[activity]) continue;
        uint32_t stretches = (*stopwatch)->activities[activity].stretches;
        uint32_t timed = MOTE_MIN(stretches, (uint32_t)MOTE_TIMED_STRETCHES);
        for (uint32_t i = 0; i < timed; i++)
            *milliseconds += mote_timer_read(&(*stopwatch)->activities[activity].timers[i]) * stretches / timed;
    }
    return MOTE_OK;
}

void mote_stopwatch_free(MoteStopwatch *stopwatch) {
    if (!stopwatch || stopwatch->stamps) return;
    for (int activity = 0; activity < MOTE_ACTIVITY_COUNT; activity++) {
        for (int i = 0; i < MOTE_TIMED_STRETCHES; i++) mote_timer_free(&stopwatch->activities[activity].timers[i]);
    }
    free(stopwatch);
}
