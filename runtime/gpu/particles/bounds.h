/* Has the GPU measure the bounds of instances: see shaders/layout/bounds.glsl. */
#pragma once

#include "runtime/gpu/particles/jobs.h"

/* Runs the jobs that measure, whose origins and view are bound, and writes each instance's keys to `keys`. */
MoteStatus mote_bounds_measure(MoteGpu *gpu, MoteJobs *jobs, uint32_t instances, const MoteBuffer *keys);
