/* Turns the records of a trigger buffer into children. */
#pragma once

#include "runtime/scene/effect.h"

/* GL. For the world's trigger buffer `number`, from 0. It waits for the GPU if any emitter awaits its count. */
MoteStatus mote_deliver_children(MoteWorld *world, uint32_t number);
