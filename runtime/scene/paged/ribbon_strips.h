/* Tracks where a ribbon breaks into strips, and its arc length. */
#pragma once

#include "runtime/scene/paged/births.h"

/* Call before the step's births. */
void mote_ribbon_strip_advance(MoteStep *step);

/* Later births will not be joined to earlier ones. */
void mote_ribbon_strip_break(MoteRibbonStrip *ribbon_strip);

/* Whether an instance's ribbon has a control point at its emitter. */
bool mote_ribbon_reaches_emitter(const MoteEmitterBatch *batch, MoteInstance *instance);
