/* The lights of emitters that have `light`. Each draw finds them for itself, and each update finds them for the host.
 */
#pragma once

#include "runtime/gpu/render/particle_lights.h"
#include "runtime/scene/effect.h"

typedef struct MoteHostLight {
    MoteGpuLight light;
    uint8_t group;
} MoteHostLight;

/* A world has this only while it has such lights, or some are on their way to the host. */
struct MoteParticleLights {
    MoteLightSearch search;
    MOTE_ARRAY(uint8_t) search_groups;             /* of each light that the search has room for */
    MoteReadback readbacks[MOTE_READBACK_LAG];     /* by update */
    MOTE_ARRAY(uint8_t) groups[MOTE_READBACK_LAG]; /* of the lights in those */
    MOTE_ARRAY(MoteHostLight) arrived;             /* those of MOTE_READBACK_LAG updates ago, the brightest first */
};

/* GL. At the end of an update. */
MoteStatus mote_particle_lights_update(MoteWorld *world);

/* GL. Binds the lighting of the draw in progress, with the lights of the groups that it draws added. */
MoteStatus mote_particle_lights_bind(MoteWorld *world, const struct Lighting *lighting);

void mote_particle_lights_free(MoteWorld *world); /* GL */
