/* Every program that simulates or draws particles. A world has one shared program for each kernel, which reads each
 * emitter's table. An emitter has its own program for a kernel only if it gives code that the kernel includes. */
#pragma once

#include "runtime/gpu/programs/programs.h"

typedef enum MoteKernel {
    MOTE_KERNEL_PHYSICS, /* the step, with colliders and the world's own forces. It is the slowest to compile */
    MOTE_KERNEL_STEP,
    MOTE_KERNEL_BIRTH,
    MOTE_KERNEL_UPDATE,
    MOTE_KERNEL_TRIGGER,
    MOTE_KERNEL_ALLOCATE_CHILDREN,
    MOTE_KERNEL_CHILDREN,
    MOTE_KERNEL_FOLLOW,
    MOTE_KERNEL_APPEND_EVENTS,
    MOTE_KERNEL_RECORD_TRAILS,
    MOTE_KERNEL_MIGRATE,
    MOTE_KERNEL_UPLOAD_HEADERS,
    MOTE_KERNEL_CLEAR_COUNTS,
    MOTE_KERNEL_OCCUPANCY,
    MOTE_KERNEL_REBASE,
    MOTE_KERNEL_MERGE,
    MOTE_KERNEL_COUNT_STATELESS,
    MOTE_KERNEL_SAMPLE,
    MOTE_KERNEL_MEASURE,
    MOTE_KERNEL_MEASURE_STATELESS,
    MOTE_KERNEL_FIND_LIGHTS,
    MOTE_KERNEL_GATHER_LIGHTS,
    MOTE_KERNEL_STAGE_SPRITES,
    MOTE_KERNEL_STAGE_LIT_SPRITES,
    MOTE_KERNEL_STAGE_TRAILS,
    MOTE_KERNEL_STAGE_MESHES,
    MOTE_KERNEL_STAGE_FLARES,
    MOTE_KERNEL_STAGE_DECALS,
    MOTE_KERNEL_RIBBON_POINTS,
    MOTE_KERNEL_RIBBON_LINKS,
    MOTE_KERNEL_STAGE_RIBBONS,
    MOTE_KERNEL_SUM_MARKS,
    MOTE_KERNEL_PLACE,
    MOTE_KERNEL_SORT_COUNT,
    MOTE_KERNEL_SORT_SUM,
    MOTE_KERNEL_SORT_SCATTER,
    MOTE_KERNEL_SPLAT_NARROW,
    MOTE_KERNEL_SPLAT_WIDE,
    MOTE_KERNEL_SPLAT_TRAILS,
    MOTE_KERNEL_QUADS,
    MOTE_KERNEL_LIT_QUADS,
    MOTE_KERNEL_OWN_QUADS, /* of a specialised emitter, whose style is a constant */
    MOTE_KERNEL_MESHES,
    MOTE_KERNEL_LIT_MESHES,
    MOTE_KERNEL_DEFAULT_MESHES,
    MOTE_KERNEL_BOUND_QUADS, /* these three draw quads without the rasterizer */
    MOTE_KERNEL_TILES,
    MOTE_KERNEL_LIT_TILES,
    MOTE_KERNEL_PLAIN_STEP, /* these four leave out most branches, which slow a software driver and fragment passes */
    MOTE_KERNEL_STAGE_PLAIN_SPRITES,
    MOTE_KERNEL_PLAIN_SPLATS,
    MOTE_KERNEL_PLAIN_QUADS,
    MOTE_KERNEL_SLAB_SPLAT, /* these four draw a specialised additive emitter straight from its slabs */
    MOTE_KERNEL_SLAB_GATHER,
    MOTE_KERNEL_SLAB_WIDE,
    MOTE_KERNEL_SLAB_QUADS,  /* on the fragment back end, this draws any of its sprites that need no staging */
    MOTE_KERNEL_SLAB_POINTS, /* and this does so where they are all small */
    MOTE_KERNEL_RESOLVE,
    MOTE_KERNEL_RESOLVE_TEXTURE,
    MOTE_KERNEL_SHRINK_DEPTH, /* these three are for reduced resolution */
    MOTE_KERNEL_ENLARGE,
    MOTE_KERNEL_ENLARGE_TEXTURE,
    MOTE_KERNEL_DISTORT,
    MOTE_KERNEL_DISTORT_TEXTURE,
    MOTE_KERNELS_IN_SETS,

    /* No set has these, and no emitter owns them. */
    MOTE_KERNEL_SKIN = MOTE_KERNELS_IN_SETS,
    MOTE_KERNEL_ENTER_PARENTS, /* it goes with MOTE_KERNEL_FOLLOW */
    MOTE_KERNEL_ADD_TALLIES,   /* only on the fragment back end */
    MOTE_KERNEL_COUNT,

    /* Added to a kernel that stages or shades, this gives its second program, which takes materials too. */
    MOTE_KERNEL_FOR_MATERIALS = 128,
    MOTE_KERNEL_PROGRAMS = MOTE_KERNEL_FOR_MATERIALS + MOTE_KERNEL_COUNT,
} MoteKernel;

_Static_assert(MOTE_KERNELS_IN_SETS <= 64, "a set has a bit for each kernel");

/* A bit for each kernel, which stands for both of its programs. */
typedef uint64_t MoteKernelSet;
#define MOTE_KERNEL_BIT(kernel) \
    ((MoteKernelSet)((kernel) % MOTE_KERNEL_FOR_MATERIALS < MOTE_KERNELS_IN_SETS) << (kernel) % 64)

/* What an emitter gives to the kernels that are its own. */
typedef struct MoteOwnCode {
    char *parts[MOTE_CODE_COUNT]; /* null where it gives none */
    uint32_t style;
    bool stateless, moves_at_birth, is_lit;
    bool has_loops; /* in its Lua, or to collide */
} MoteOwnCode;

/* The kernel's program for materials, if it has one and that is wanted. */
MoteKernel mote_kernel_for_materials(MoteKernel kernel, bool is_wanted);

/* The kernels that include any of this code. */
MoteKernelSet mote_kernels_with(const MoteOwnCode *code);

/* Those of a set that the world's back end has. The fragment back end has passes of its own in place of the rest. */
MoteKernelSet mote_kernels_available(const MoteGpu *gpu, MoteKernelSet set);

/* The line that starts a program which reads tables. */
const char *mote_loop_pragma(const MoteGpu *gpu);

/* How many threads share a page. `code` is null for the shared program. */
uint32_t mote_kernel_page_threads(const MoteGpu *gpu, MoteKernel kernel, const MoteOwnCode *code);

/* As `mote_program_acquire`. */
MoteStatus mote_kernel_acquire(MoteGpu *gpu, MoteKernel kernel, const MoteOwnCode *code, MoteProgram **program);

/* As `mote_program_foresee`, for a shared program. */
MoteStatus mote_kernel_foresee(MoteGpu *gpu, MoteKernel kernel);

/* Binds a shared program, which is compiled if this is its first use. Bind its storage first. */
MoteStatus mote_kernel_use(MoteGpu *gpu, MoteKernel kernel, MoteWork work);

/* The kernel that was last bound. */
typedef struct MoteKernelInUse {
    MoteKernel kernel;
    const MoteProgram *program;
    MoteWork work;
} MoteKernelInUse;

void mote_kernel_bind(MoteGpu *gpu, MoteKernelInUse in_use);

/* What each thread of a dispatch writes, where that is not the same for all of a kernel's. Only the fragment back end
 * needs to know: see fragment/writes.h. */
typedef struct MoteWriteShape {
    uint16_t vectors; /* of its columns, or that it stages */
    bool skips_second;
    bool has_faults; /* its Lua can fail */
} MoteWriteShape;

typedef struct MoteLaunch {
    uint32_t threads; /* at least this many are run */
    MoteWriteShape shape;
    uint32_t earlier_jobs; /* of its set */
    bool covers_slab;      /* its pages are those of the slab from `work.y` on */
} MoteLaunch;

/* Runs the kernel that is bound. */
MoteStatus mote_kernel_dispatch(MoteGpu *gpu, MoteLaunch launch);

/* Binds a shared program, and runs it on at least this many threads. */
MoteStatus mote_kernel_run(MoteGpu *gpu, MoteKernel kernel, MoteWork work, uint32_t threads);
