/* Bounds the children that a step can have, and sets pages aside for them. */
#pragma once

#include "runtime/scene/effect.h"

/* GL. For the effects that take step `number` of a pass, once their own births are planned. */
void mote_bound_children(MoteWorld *world, uint32_t number);
