/* Particles that wrap go wherever their emitter does, so their pages' origins must follow, or they would lose their
 * precision. */
#pragma once

#include "runtime/scene/effect.h"

/* GL. For a batch that wraps, before an update. Its pool must be flushed before and after. */
MoteStatus mote_wrapping_follow(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch);
