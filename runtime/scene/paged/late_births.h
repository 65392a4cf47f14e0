/* Births that may not fit a cap are held back until the step has moved the living, so that its deaths make room for
 * them. They are then born, and moved by themselves. */
#pragma once

#include "runtime/scene/paged/births.h"

/* For a step that has a cap: places a run's births, or holds them back. */
void mote_births_add_under_cap(MoteStep *step, const MoteBirthRun *run);

/* What does not fit is dropped and counted. */
static inline void mote_births_add(MoteStep *step, const MoteBirthRun *run) {
    if (step->is_skipped) {
        mote_emitter_skip_ids(step->emitter, run->count);
    } else if (step->has_cap) {
        mote_births_add_under_cap(step, run);
    } else {
        mote_births_place(step, run, INFINITY);
    }
}

/* GL. Places those that were held back, and adds to the world's `late_births.rows`. It may wait for the GPU.
 * If it leaves any runs, call it again once the others have been born. */
MoteStatus mote_late_births_place(MoteWorld *world);

/* At the end of a step. */
void mote_late_births_forget(MoteWorld *world);
