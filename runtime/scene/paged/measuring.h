/* Has the GPU measure the bounds of instances, a few in each update. All of it is GL. */
#pragma once

#include "runtime/scene/effect.h"

/* At the end of an update. It first gives instances the bounds that were measured MOTE_READBACK_LAG updates ago. */
MoteStatus mote_measure_instances(MoteWorld *world);

/* Waits for the keys of one list. */
void mote_measuring_await(MoteMeasuring *measuring);

void mote_measuring_free(MoteWorld *world);
