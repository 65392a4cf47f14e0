/* Has the GPU choose the particles that give light: see shaders/lights. */
#pragma once

#include "runtime/gpu/particles/jobs.h"
#include "runtime/gpu/render/shadow_maps.h"
#include "shaders/layout/particle_lights.glsl"

typedef struct ParticleLight MoteGpuLight;

/* All zeroes is an empty search. */
typedef struct MoteLightSearch {
    MoteJobs jobs;  /* of MOTE_KERNEL_FIND_LIGHTS */
    uint32_t count; /* of the lights that those jobs name */
    MoteBuffer found, lighting;

    /* On the fragment back end. */
    MOTE_ARRAY(ivec4) ranks; /* see shaders/backends/fragment/find_lights.comp */
    MoteBuffer gathered;
} MoteLightSearch;

/* Runs the jobs under the view that is bound, and leaves `count` lights in `found`. */
MoteStatus mote_light_search_run(MoteGpu *gpu, MoteLightSearch *search);

/* After that: binds a draw's lighting, with the lights added that matter most to the view. */
MoteStatus mote_light_search_bind(MoteGpu *gpu, MoteLightSearch *search, const struct Lighting *lighting);

void mote_light_search_free(MoteGpu *gpu, MoteLightSearch *search);
