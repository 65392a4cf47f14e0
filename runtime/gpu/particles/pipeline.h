/* A pipeline is all that the GPU needs of one emitter definition: programs, numbers and textures. A reload swaps in
 * a new one. */
#pragma once

#include "runtime/gpu/gl/textures.h"
#include "runtime/gpu/programs/programs.h"

typedef enum MoteBlend {
    MOTE_BLEND_ALPHA,
    MOTE_BLEND_ADD,
    MOTE_BLEND_PREMULTIPLIED,
    MOTE_BLEND_CUTOUT,
    MOTE_BLEND_MULTIPLY,
    MOTE_BLEND_SCREEN
} MoteBlend;

typedef enum MoteRenderer {
    MOTE_RENDERER_SPRITE,
    MOTE_RENDERER_MESH,
    MOTE_RENDERER_RIBBON,
    MOTE_RENDERER_FLARE
} MoteRenderer;

typedef enum MoteKernel {
    MOTE_KERNEL_BIRTH,
    MOTE_KERNEL_STEP,
    MOTE_KERNEL_STEP_WITH_WORLD_PHYSICS, /* the step, in a world with forces or colliders of its own */
    MOTE_KERNEL_SPLIT_STEP,              /* the shared kernel that finishes that step, if the step is split */
    MOTE_KERNEL_CHILDREN,
    MOTE_KERNEL_RECORD_TRAILS, /* of trails */
    MOTE_KERNEL_MIGRATE,
    MOTE_KERNEL_COUNT_STATELESS, /* these two are for stateless emitters, in place of those above */
    MOTE_KERNEL_SAMPLE,
    MOTE_KERNEL_QUADS, /* The draw kernels start here. Code compares against this value, so keep the order. */
    MOTE_KERNEL_TRAILS,
    MOTE_KERNEL_SPRITE_PREPASS,
    MOTE_KERNEL_TRAIL_PREPASS,
    MOTE_KERNEL_CONTROL_POINTS, /* these two lay a ribbon out */
    MOTE_KERNEL_LINKS,
    MOTE_KERNEL_KEYS,
    MOTE_KERNEL_SPLAT,
    MOTE_KERNEL_WIDE,
    MOTE_KERNEL_SPLAT_TRAILS,
    MOTE_KERNEL_COUNT,
} MoteKernel;

/* The most numbers that one part of the code may read: GL guarantees a uniform block of 16 KiB. */
enum { MOTE_MAX_VALUES = 4096 };

typedef struct MotePipeline {
    char *code[MOTE_CODE_COUNT];
    struct {
        size_t offset, bytes;
    } ranges[MOTE_CODE_COUNT];
    MoteBuffer values;
    MoteProgram *programs[MOTE_KERNEL_COUNT][2]; /* for linear targets, and for gamma-space ones */
    MotePending pending;
    MoteTexture *texture, *trail_texture, *normal_map;
    MoteRenderer renderer;
    uint32_t mesh;         /* its asset index */
    uint32_t trail_points; /* 0 if it has no trails */
    bool hides_heads;      /* it draws only those */
    MoteBlend blend;
    bool has_factors;
    uint8_t source_factor, destination_factor; /* see runtime/effect/schema/blend.lua */
    uint32_t columns;                          /* words that a particle stores beyond the base */
    uint32_t row_bytes;
    bool stateless;
    bool sorts;
    bool splats, splats_trails; /* where they are small enough */
    bool is_soft;               /* it fades by the scene's depth */
    bool is_lit, casts;
    uint32_t ghosts;   /* of its flare */
    bool births_first; /* its newborn wait for the step to move them */
    bool has_triggers, has_parents;
    bool has_loops, has_birth_code; /* in its Lua */
    float widest;                   /* a bound on sprites, in pixels at scale 1; infinite where the camera decides */
} MotePipeline;

static inline bool mote_pipeline_has_prepass(const MotePipeline *pipeline, MoteKernel kernel) {
    return kernel == MOTE_KERNEL_TRAILS || (pipeline->renderer == MOTE_RENDERER_SPRITE && !pipeline->splats);
}

static inline bool mote_pipeline_splits_step(const MotePipeline *pipeline) {
    return *pipeline->code[MOTE_CODE_SPLIT_STEP];
}

/* One part of the generated code, and the numbers that it reads. */
typedef struct MotePipelinePart {
    const char *code;
    const void *values; /* floats */
    size_t value_bytes;
} MotePipelinePart;

/* Copies the parts, and compiles what updates and draws will use. The caller sets the pipeline's
 * other fields first, and frees it whatever the result. */
MoteStatus mote_pipeline_build(MoteGpu *gpu, MotePipeline *pipeline, const MotePipelinePart parts[MOTE_CODE_COUNT],
                               float splat_limit);
MoteStatus mote_pipeline_compile_drawing(MoteGpu *gpu, MotePipeline *pipeline, float splat_limit, bool gamma_space);

/* Before it is built, if it differs from the other only in its numbers: that saves looking for each by its source. */
void mote_pipeline_share_programs(MotePipeline *pipeline, const MotePipeline *other);

void mote_pipeline_free(MoteGpu *gpu, MotePipeline *pipeline);

uint32_t mote_pipeline_page_threads(const MoteGpu *gpu, const MotePipeline *pipeline, MoteKernel kernel);

/* Binds a kernel's numbers and gives its program, which is compiled if this is its first use. */
MoteStatus mote_pipeline_bind(MoteGpu *gpu, MotePipeline *pipeline, MoteKernel kernel, bool gamma_space,
                              const MoteProgram **program);
