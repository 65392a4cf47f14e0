/* Tracks where a ribbon breaks into strips, its arc length, and the pages that it runs through. */
#pragma once

#include "runtime/gpu/render/ribbons.h"
#include "runtime/scene/paged/births.h"

/* Call before the step's births. */
void mote_ribbon_strip_advance(MoteStep *step);

/* Later births will not be joined to earlier ones. */
void mote_ribbon_strip_break(MoteRibbonStrip *ribbon_strip);

/* Writes the reaches of one instance's ribbon, which are at most one more than its pages, and gives how many. */
uint32_t mote_ribbon_strip_list(const MoteEmitterBatch *batch, MoteInstance *instance, const uint32_t *pages,
                                uint32_t count, MoteRibbonSpan *spans);
