/* Births that may not fit a cap are held back until the step has moved the living, so that its deaths make room for
 * them. They are then born, and moved by themselves. */
#pragma once

#include "runtime/scene/paged/births.h"

/* Places a run's births, or holds them back. What does not fit is dropped and counted. */
void mote_births_add(MoteStep *step, const MoteBirthRun *run);

/* GL. Places those that were held back, and adds to the world's `late_births.rows`. It may wait for the GPU.
 * If it leaves any runs, call it again once the others have been born. */
MoteStatus mote_late_births_place(MoteWorld *world);

/* At the end of a step. */
void mote_late_births_forget(MoteWorld *world);
