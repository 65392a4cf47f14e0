/* An effect's `max_distance`: instances beyond it are not drawn, and stop giving birth. */
#pragma once

#include "runtime/scene/effect.h"
#include "runtime/scene/view/camera.h"

/* For a draw: marks the instances that are beyond it, and gives whether any is not. */
bool mote_effect_measure(const MoteWorld *world, const MoteEffect *effect, const MoteCamera *camera);
