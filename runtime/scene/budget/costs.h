/* What one effect costs in the GPU's memory and time. */
#pragma once

#include "runtime/scene/effect.h"

/* Starts a count, in which whatever effects share is counted for the first of them alone. Any other count ends it. */
static inline void mote_costs_begin_count(MoteWorld *world) { world->asset_counts++; }

typedef struct MoteEffectMemory {
    double textures, assets; /* the second are its fields and meshes */
    double tables, pages;
    uint32_t programs; /* of its own code */
} MoteEffectMemory;

/* In bytes, but for the programs, whose size only the driver knows. */
MoteEffectMemory mote_effect_memory(MoteWorld *world, const MoteEffect *effect);

/* Gives an effect dispatches and draws of its own, which go into the world's stamps, and forgets those of the last. */
void mote_effect_begin_timing(MoteWorld *world, MoteEffect *effect);
void mote_effect_end_timing(MoteWorld *world, MoteEffect *effect);
