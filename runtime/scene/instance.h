/* The life of one instance of an effect. */
#pragma once

#include "runtime/scene/effect.h"

/* With a null `seed`, it takes the next that the world's own gives. */
MoteStatus mote_instance_create(MoteWorld *world, MoteEffect *effect, MotePlacement placement, const uint32_t *seed,
                                MoteInstance **instance);

/* It needs no context, and frees the memory that no other instance uses. */
void mote_instance_destroy(MoteWorld *world, MoteInstance *instance);

/* Ends its particles and turns its clocks back, and leaves no streak from where it was. What was set at run time stays.
 */
void mote_instance_restart(MoteWorld *world, MoteInstance *instance);

MoteStatus mote_instance_set_param(MoteWorld *world, MoteInstance *instance, uint32_t index, const double value[4]);

void mote_instance_set_priority(MoteWorld *world, MoteInstance *instance, double priority);

/* Ends its rates and bursts, until a restart or until an emitter is told to go on. */
void mote_instance_stop(MoteInstance *instance);

/* Nothing is alive, and nothing is still to be born. */
bool mote_instance_finished(const MoteInstance *instance);

/* The two halves of a reload: before the effect takes a new definition, and after. */
MoteStatus mote_instance_make_room(MoteInstance *instance, const MoteDefinition *definition);
void mote_instance_carry_over(MoteWorld *world, MoteInstance *instance);
