/* The fragment back end's own programs, which draw into storage. They do what a compute shader would with atomics and
 * shared memory. Each is in shaders/backends/fragment/passes. */
#pragma once

#include "runtime/gpu/particles/kernels.h"

typedef enum MoteStoragePass {
    MOTE_PASS_COMMIT,
    MOTE_PASS_COMMIT_SLAB,
    MOTE_PASS_TALLY,
    MOTE_PASS_KEEP_GREATEST,
    MOTE_PASS_KEY_BOUNDS,
    MOTE_PASS_SUM_TRIGGERS,
    MOTE_PASS_WRITE_RECORDS,
    MOTE_PASS_MERGE_SORT,
    MOTE_PASS_PLACE,
    MOTE_PASS_LINK_RIBBONS,
    MOTE_PASS_PICK_LIGHTS,
    MOTE_PASS_GATHER_LIGHTS,
    MOTE_STORAGE_PASSES,
} MoteStoragePass;

/* One draw of a pass. */
typedef struct MotePassDraw {
    MoteStoragePass pass;
    const MoteBuffer *target;
    MoteWork work;
    uint32_t words[2][4]; /* the last two of `pass_words` */
} MotePassDraw;

/* As `mote_program_acquire`, for those that serve any of these kernels, or that take their place. */
MoteStatus mote_passes_acquire(MoteGpu *gpu, MoteKernelSet kernels);

/* For a pass whose vertex shader finds each span. */
MoteStatus mote_pass_draw_spans(MoteGpu *gpu, MotePassDraw draw, uint32_t spans);

/* For a pass that writes one range of texels. */
MoteStatus mote_pass_fill(MoteGpu *gpu, MotePassDraw draw, uint32_t first, uint32_t end);

/* For a pass that blends points for some pages into floats. Colours are blended by this equation, and alphas keep the
 * greatest. */
MoteStatus mote_pass_blend_points(MoteGpu *gpu, MotePassDraw draw, uint32_t pages, uint32_t points, GLenum equation);

/* Gives a buffer of floats at least this many texels, if it has fewer, and sets all of them to one number. */
MoteStatus mote_floats_reset(MoteGpu *gpu, MoteBuffer *floats, uint32_t texels, float number);
