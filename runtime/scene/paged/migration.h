/* Carries a batch's particles over to a new definition, whose pool and columns may differ. */
#pragma once

#include "runtime/scene/effect.h"

/* GL. If it fails, the particles end, and the effect gets a pending error. */
void mote_emitter_batch_migrate(MoteWorld *world, MoteEffect *effect, MoteEmitterBatch *batch);
