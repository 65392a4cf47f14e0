/* The table in which followers look their parents up: see `parents.glsl` of each back end. */
#pragma once

#include "runtime/gpu/particles/jobs.h"

/* Whether a table can take the parents in this many slots. */
bool mote_parents_fit(const MoteGpu *gpu, double slots);

/* Makes the table afresh, with jobs of MOTE_KERNEL_ENTER_PARENTS that have at most this many slots. */
MoteStatus mote_parents_enter(MoteGpu *gpu, MoteJobs *jobs, uint32_t slots);

/* After that, with the same `slots`: runs jobs of MOTE_KERNEL_FOLLOW. */
MoteStatus mote_parents_follow(MoteGpu *gpu, MoteJobs *jobs, uint32_t slots);
