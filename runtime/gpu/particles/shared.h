/* What all of a world's emitters share on the GPU. All zeroes is an empty set. */
#pragma once

#include "runtime/gpu/particles/counts.h"
#include "runtime/gpu/particles/fragment/outputs.h"
#include "runtime/gpu/particles/fragment/passes.h"
#include "runtime/gpu/particles/jobs.h"
#include "runtime/gpu/particles/rows.h"
#include "runtime/gpu/particles/tables.h"

typedef enum MoteScratchName {
    MOTE_SCRATCH_PASSAGES,
    MOTE_SCRATCH_EVICTION,
    MOTE_SCRATCH_CHILD_JOBS,
    MOTE_SCRATCH_BOUNDS,
    MOTE_SCRATCH_STAGED,
    MOTE_SCRATCH_MARKS,
    MOTE_SCRATCH_ORDER,
    MOTE_SCRATCH_BOXES,
    MOTE_SCRATCH_CONTROL_POINTS,
    MOTE_SCRATCH_SORT_PAIRS,
    MOTE_SCRATCH_SORTED_PAIRS,
    MOTE_SCRATCH_SORT_TABLES,
    MOTE_SCRATCH_COUNT
} MoteScratchName;

struct MoteShared {
    MoteProgram *programs[MOTE_KERNEL_PROGRAMS];
    MoteKernelInUse in_use;
    MotePool *pools; /* all of them, in a list */
    MoteTables tables;
    MoteRows rows;
    MoteCounts counts;
    MoteJobs births;
    MOTE_ARRAY(float) paths;                   /* that the births name */
    bool has_newborn_to_move, needs_full_step; /* among those: see mote_jobs_move_newborn */
    MoteScratch scratch[MOTE_SCRATCH_COUNT];
    bool preloads_physics;  /* a load waits for the physics kernel, whether or not its effect needs that */
    bool has_world_physics; /* the world has forces or colliders of its own, in the step that is being taken */
    MoteStopwatchRound round;
    MoteStopwatch lent_stopwatch; /* for the effect whose turn it is to be timed */
    MoteStamps stamps;            /* of that */

    /* Only the fragment back end has these. */
    MoteProgram *passes[MOTE_STORAGE_PASSES];
    MoteOutputs outputs;
    MoteBuffer greatest; /* see bounds.c */
};

/* Makes a scratch buffer at least this large, and returns it. */
MoteStatus mote_shared_scratch(MoteGpu *gpu, MoteScratchName name, size_t bytes, const MoteBuffer **buffer);

/* Binds the tables, the rows and the counters, which every kernel of particles may read. */
MoteStatus mote_shared_bind(MoteGpu *gpu);

/* Once in each update: frees the scratch buffers that are far larger than is needed. An idle world has no particles,
 * and needs none. */
void mote_shared_trim(MoteGpu *gpu, bool is_idle);

/* Call it once every pipeline and batch is gone. */
void mote_shared_free(MoteGpu *gpu);
