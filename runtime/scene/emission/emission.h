/* Works out when and where each birth of a step falls. */
#pragma once

#include "runtime/scene/paged/births.h"

/* What `emit` has asked for, born at the start of the step. */
void mote_emit_queued(MoteStep *step);

/* Its rates and bursts, in order of time. */
void mote_emit_scheduled(MoteStep *step);
