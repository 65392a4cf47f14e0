/* The programs and scratch buffers that all of a world's emitters share. All zeroes is an empty set. */
#pragma once

#include "runtime/gpu/programs/programs.h"

struct MoteSharedKernels {
    MoteProgram *upload_headers, *occupancy, *rebase, *merge, *gather, *resolve, *resolve_texture, *allocate_children,
        *append, *filter_pages;
    MoteProgram *sort_count, *sort_sum, *sort_scatter;
    MoteScratch control_points, split_motions, prepass, sort_pairs[2], sort_tables;
    bool has_world_physics; /* the world has forces or colliders of its own, in the step that is being taken */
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
