/* The fragment back end's side of particle_lights.h, which finds the brightest by sorting. */
#pragma once

#include "runtime/gpu/render/particle_lights.h"

/* Fills `found`. What all kernels read is bound. */
MoteStatus mote_sorted_lights_find(MoteGpu *gpu, MoteLightSearch *search);

/* Fills the search's `lighting`. */
MoteStatus mote_sorted_lights_gather(MoteGpu *gpu, MoteLightSearch *search, const struct Lighting *lighting);
