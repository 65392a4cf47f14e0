/* The order in which a world's effects are simulated, and in which those at one depth are drawn. */
#pragma once

#include "runtime/scene/effect.h"

/* Moves the last effect to just after another. */
void mote_effect_move_last_after(MoteWorld *world, const MoteEffect *other);

/* The same for any effect. */
void mote_effect_move_after(MoteWorld *world, MoteEffect *effect, const MoteEffect *other);
