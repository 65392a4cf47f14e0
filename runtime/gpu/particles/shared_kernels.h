/* The programs and scratch buffers that all of a world's emitters share. All zeroes is an empty set. */
#pragma once

#include "runtime/gpu/programs/programs.h"

struct MoteSharedKernels {
    MoteProgram *edit, *census, *rebase, *merge, *gather, *resolve, *resolve_texture, *admit, *post, *sift;
    MoteProgram *sort_count, *sort_sum, *sort_scatter;
    MoteScratch knots, handovers, staged, sort_pairs[2], sort_tables;
    bool surrounded; /* the world has forces or colliders of its own, in the step that is being taken */
};

/* These compile the programs that all emitters share, if that is still to do. */
MoteStatus mote_gpu_need_upkeep_programs(MoteGpu *gpu);
MoteStatus mote_gpu_need_splat_programs(MoteGpu *gpu);
MoteStatus mote_gpu_need_trigger_programs(MoteGpu *gpu);
MoteStatus mote_gpu_need_sort_programs(MoteGpu *gpu);

/* Once in each update. */
void mote_gpu_trim_scratch(MoteGpu *gpu);

/* The programs are left for `mote_programs_clear`. */
void mote_gpu_free_scratch(MoteGpu *gpu);
