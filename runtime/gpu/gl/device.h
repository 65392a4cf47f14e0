/* One world's use of the GPU: its buffers, caches and running totals. */
#pragma once

#include <glad/gl.h>

#include "runtime/base/array.h"
#include "runtime/gpu/gl/bind.h"
#include "runtime/gpu/gl/deferred_delete.h"
#include "runtime/gpu/gl/layout.h"

typedef struct MotePending MotePending;
typedef struct MoteAssetBuffer MoteAssetBuffer;
typedef struct MoteDepthCopy MoteDepthCopy;
typedef struct MoteHazeSurfaces MoteHazeSurfaces;
typedef struct MoteProgram MoteProgram;
typedef struct MoteProgramCache MoteProgramCache;
typedef struct MoteReduced MoteReduced;
typedef struct MoteShared MoteShared;
typedef struct MoteTexture MoteTexture;
typedef struct MoteTimer MoteTimer;

/* All zeroes is a buffer with no storage. On the fragment back end, one that shaders read as storage is a texture. */
typedef struct MoteBuffer {
    GLuint name;
    GLuint framebuffer; /* of a texture: see storage/storage_texture.h */
    size_t bytes;
} MoteBuffer;

/* A buffer that batches use in turn. */
typedef struct MoteScratch {
    MoteBuffer buffer;
    size_t needed;  /* the most of it that has been used since it was last trimmed */
    uint32_t slack; /* the frames for which that has been far less than all */
} MoteScratch;

/* See stream.h. */
typedef struct MoteStream {
    MoteBuffer buffer;
    MOTE_ARRAY(MoteBuffer) filled;
    MoteBuffer spare;
    GLsync spare_fence;
    uint32_t generation, oldest; /* of `buffer`, and of the first whose slices still last */
    size_t used, this_frame;
    size_t demand; /* the mean of recent frames */
    bool holds_textures;
} MoteStream;

typedef struct MoteGpu {
    MoteContext context;
    uint64_t bytes;
    uint32_t objects, compiles, cache_hits;
    uint32_t dispatches, draws; /* since the owner last zeroed them */
    float unsubmitted_cost;     /* see particles/cost.h */
    MoteProgramCache *program_cache;
    char *cache_folder;   /* that the world has chosen, or null: see programs/disk_cache.h */
    MotePending *pending; /* see mote_programs_defer */
    MoteTexture *textures;
    MoteShared *shared;      /* null in one that has no particles */
    double loading_deadline; /* 0 until this frame has done some loading */
    GLuint vertex_array, accumulator_texture;
    GLuint depth_sampler; /* for a host's depth texture; 0 until one is named */
    MoteTimer *timer;     /* see mote_timer_arm */
    MoteBuffer quad_indices;
    MoteBuffer blank; /* on the fragment back end, a texture of storage to stand in for those that are not there */
    MOTE_ARRAY(MoteBuffer) freed_buffers; /* still to be deleted: see mote_buffer_free */
    MoteStream stream, texture_stream;
    MoteAssetBuffer *asset_buffer;
    MoteDepthCopy *depth_copy;
    MoteDepthCopy *later_depth_copy; /* with opaque particles, where the first is kept for the depth collider */
    MoteReduced *reduced;
    MoteHazeSurfaces *haze_surfaces;
    MoteBuffer dropped;      /* one word: the births that capacities have refused, wrapping */
    MoteBuffer accumulators; /* the splats' accumulators, all zero between draws */
} MoteGpu;

MoteStatus mote_gpu_open(MoteGpu *gpu, MoteBackend backend);

/* Frees what this layer made. The owner first frees what the layers above have added, such as the programs. */
void mote_gpu_close(MoteGpu *gpu);

void mote_gpu_delete_freed_buffers(MoteGpu *gpu);

/* Fails unless `bytes` more would fit. */
MoteStatus mote_gpu_afford(const MoteGpu *gpu, double bytes);

/* Whether the GL calls since the last `mote_state_guard_set_errors_aside` got their memory. */
MoteStatus mote_gpu_check_allocation(size_t bytes);

/* Whether this frame may take one more small step of loading, such as linking a program. The first always may,
 * and so may all on a software driver, whose frames are slow in any case. */
bool mote_gpu_has_time_to_load(MoteGpu *gpu);

static inline bool mote_gpu_has_compute(const MoteGpu *gpu) { return gpu->context.backend == MOTE_BACKEND_COMPUTE; }

/* In one dispatch, as GL guarantees. */
enum { MOTE_MAX_GROUPS = 65535 };

/* Runs the bound compute shader on at least `threads` threads. */
void mote_gpu_dispatch(MoteGpu *gpu, uint32_t threads);

/* Makes what shaders have written visible to whatever follows. */
void mote_gpu_barrier(void);
void mote_gpu_wait(void);
