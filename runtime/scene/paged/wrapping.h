/* Particles that wrap go wherever their emitter does, so their pages' origins must follow, or they would lose their
 * precision. */
#pragma once

#include "runtime/scene/effect.h"

/* GL. For a group that wraps, before an update. Its pool must be settled before and after. */
MoteStatus mote_wrapping_follow(MoteWorld *world, const MoteEffect *effect, MoteGroup *group);
