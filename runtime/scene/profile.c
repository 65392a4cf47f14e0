#include "runtime/scene/profile.h"

MoteStatus mote_profile_read(const MoteEffect *effect, MoteGroup *group, double *milliseconds) {
    if (!group->timers) group->timers = calloc(MOTE_PROFILE_PARTS, sizeof *group->timers);
    if (!group->timers) return MOTE_FAIL_MEMORY();
    *milliseconds = 0;
    for (uint32_t part = 0; part < MOTE_PROFILE_PARTS; part++)
        *milliseconds += mote_timer_read(&group->timers[part]) * (part < MOTE_PROFILE_PHASES ? effect->steps : 1);
    return MOTE_OK;
}

void mote_profile_free(MoteGroup *group) {
    for (uint32_t part = 0; group->timers && part < MOTE_PROFILE_PARTS; part++) mote_timer_free(&group->timers[part]);
    free(group->timers);
}
