/* Bounds the children that a step can have, and sets pages aside for them. */
#pragma once

#include "runtime/scene/effect.h"

/* GL. For the effects that take step `number` of a pass, once their own births are planned. */
void mote_bound_children(MoteWorld *world, uint32_t number);

/* GL. For an emitter that awaits the count of its children: sets pages aside for `count` more, and gives how many of
 * them it has room for. `counter` is its COUNTER_CHILDREN. */
double mote_admit_children(MoteWorld *world, MoteInstance *instance, uint32_t index, uint32_t counter, double count);

/* Call when a param changes, in an effect that has triggers. */
void mote_child_bounds_note_param(const MoteInstance *instance, uint32_t param);

/* The speed that an emitter's particles are taken not to pass, by their launch and their pull. */
double mote_parents_top_speed(MoteInstance *instance, const MoteEmitterBatch *parents);
