/* Reads an emitter's particles back, for tests and tools. All of it is GL, and waits for the GPU. */
#pragma once

#include "runtime/scene/effect.h"

typedef struct MoteParticle {
    uint32_t id;
    double position[3], velocity[3]; /* in world space */
    double age, lifetime;
    const float *columns; /* its words, for whoever knows the layout */
    uint32_t column_count;
} MoteParticle;

/* It may jump out and never return: the caller holds nothing that needs freeing. */
typedef void MoteParticleVisitor(void *user, const MoteParticle *particle);

MoteStatus mote_emitter_count(MoteWorld *world, MoteInstance *instance, uint32_t index, uint32_t *count);

/* Visits the living in birth order. If they may be more than `most`, it visits about that many, evenly spread. */
MoteStatus mote_emitter_visit(MoteWorld *world, MoteInstance *instance, uint32_t index, double most,
                              MoteParticleVisitor *visitor, void *user);
