/* One world's use of the GPU: its buffers, caches and running totals. */
#pragma once

#include <glad/gl.h>

#include "runtime/array.h"
#include "runtime/gpu/context.h"
#include "runtime/gpu/layout.h"

typedef struct MoteProgram MoteProgram;
typedef struct MoteTexture MoteTexture;

/* All zeroes is a buffer with no storage. */
typedef struct MoteBuffer {
    GLuint name;
    size_t bytes;
} MoteBuffer;

/* See stream.h. */
typedef struct MoteStream {
    MoteBuffer buffer;
    MOTE_ARRAY(MoteBuffer) filled;
    MoteBuffer spare;
    GLsync spare_fence;
    uint32_t generation, oldest; /* of `buffer`, and of the first whose slices still last */
    size_t used, this_frame;
    size_t demand; /* the mean of recent frames */
} MoteStream;

typedef struct MoteGpu {
    MoteContext context;
    uint64_t bytes;
    uint32_t objects, compiles;
    uint32_t dispatches, draws; /* since the owner last zeroed them */
    MoteProgram *programs;      /* most recently used first */
    MoteTexture *textures;
    MoteProgram *edit, *census, *merge, *gather, *resolve, *resolve_texture;
    bool draws_plain; /* it has drawn to such a surface, so new kits are compiled for those too */
    GLuint vertex_array, light_texture;
    MoteBuffer quad_indices;
    MoteStream stream;
    MoteBuffer dropped; /* one word: the births that capacities have refused, wrapping */
    MoteBuffer light;   /* the splats' accumulators, all zero between draws */
} MoteGpu;

MoteStatus mote_gpu_open(MoteGpu *gpu);
void mote_gpu_close(MoteGpu *gpu);

/* These compile the programs that all emitters share, if that is still to do. */
MoteStatus mote_gpu_need_upkeep_programs(MoteGpu *gpu);
MoteStatus mote_gpu_need_splat_programs(MoteGpu *gpu);

/* Fails unless `bytes` more would fit. */
MoteStatus mote_gpu_afford(const MoteGpu *gpu, double bytes);

/* Whether the GL calls since the last `mote_gpu_forget_errors` got their memory. */
MoteStatus mote_gpu_check_allocation(size_t bytes);
void mote_gpu_forget_errors(void);

/* Runs the bound program on at least `threads` threads. */
void mote_gpu_dispatch(MoteGpu *gpu, uint32_t threads);

/* Makes what shaders have written visible to whatever follows. */
void mote_gpu_barrier(void);
void mote_gpu_wait(void);
