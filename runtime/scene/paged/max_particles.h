/* Keeps a world's living within `max_particles`. The CPU has bounds on them, and waits for the GPU's counts only in a
 * step whose births or children may not fit those. */
#pragma once

#include "runtime/scene/effect.h"

/* Brings the world's `slots` and `promised` up to date, at the start of a step. */
void mote_max_particles_measure(MoteWorld *world);

/* The most that can be alive, but for children that are not yet reported. It is the lesser of two bounds: the slots
 * in use, and the last readback plus all births since. */
static inline double mote_most_reported(const MoteWorld *world) {
    return MOTE_MIN(world->slots, world->born - world->lost);
}

/* How many more are sure to fit. */
static inline double mote_sure_room(const MoteWorld *world) {
    return world->options.max_particles - world->promised - mote_most_reported(world);
}

/* GL. Waits for the GPU, and gives how many more fit. */
MoteStatus mote_await_room(MoteWorld *world, double *room);

/* An emitter's living, as the latest `mote_await_room` found them. */
uint32_t mote_awaited_living(const MoteWorld *world, const MoteEmitter *emitter);
