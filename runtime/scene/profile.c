#include "runtime/scene/profile.h"

MoteStatus mote_profile_read(const MoteEffect *effect, MoteEmitterBatch *batch, double *milliseconds) {
    if (!batch->timers) batch->timers = calloc(MOTE_PROFILE_PARTS, sizeof *batch->timers);
    if (!batch->timers) return MOTE_FAIL_MEMORY();
    *milliseconds = 0;
    for (uint32_t part = 0; part < MOTE_PROFILE_PARTS; part++)
        *milliseconds += mote_timer_read(&batch->timers[part]) * (part < MOTE_PROFILE_PHASES ? effect->steps : 1);
    return MOTE_OK;
}

void mote_profile_free(MoteEmitterBatch *batch) {
    for (uint32_t part = 0; batch->timers && part < MOTE_PROFILE_PARTS; part++) mote_timer_free(&batch->timers[part]);
    free(batch->timers);
}
