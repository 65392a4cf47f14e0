/* Moves the children of actions with `follow` as far as their parents have moved. */
#pragma once

#include "runtime/scene/effect.h"

/* GL. Call it once a step's particles have moved, and its children are born. */
MoteStatus mote_follow_parents(MoteWorld *world);
