/* A pipeline is all that the GPU needs of one emitter definition: its table, its textures, and any code of its own. A
 * reload swaps in a new one. */
#pragma once

#include "runtime/gpu/gl/textures.h"
#include "runtime/gpu/particles/cost.h"
#include "runtime/gpu/particles/pages/pool.h"
#include "runtime/gpu/particles/tables.h"

typedef enum MoteBlend {
    MOTE_BLEND_ALPHA,
    MOTE_BLEND_ADD,
    MOTE_BLEND_PREMULTIPLIED,
    MOTE_BLEND_CUTOUT,
    MOTE_BLEND_MULTIPLY,
    MOTE_BLEND_SCREEN,
    MOTE_BLEND_DISTORT
} MoteBlend;

typedef enum MoteRenderer {
    MOTE_RENDERER_SPRITE,
    MOTE_RENDERER_MESH,
    MOTE_RENDERER_RIBBON,
    MOTE_RENDERER_FLARE,
    MOTE_RENDERER_DECAL
} MoteRenderer;

/* What an emitter uses a texture for. The last ones are those that its `pixel` samples by name. */
typedef enum MoteTextureRole {
    MOTE_TEXTURE_SPRITE,
    MOTE_TEXTURE_TRAIL,
    MOTE_TEXTURE_NORMALS,
    MOTE_TEXTURE_MASK,
    MOTE_TEXTURE_EROSION,
    MOTE_TEXTURE_NAMED,
    MOTE_TEXTURE_ROLES = MOTE_TEXTURE_NAMED + MOST_NAMED_TEXTURES
} MoteTextureRole;

/* From this `splat_limit` up, a GPU is taken to be slow to rasterize, and kernels blend its quads too. */
enum { MOTE_TILES_FROM = 64 };

/* The most numbers that one part of the code may read: GL guarantees a uniform block of 16 KiB. */
enum { MOTE_MAX_VALUES = 4096 };

/* An emitter's own code, with the numbers that it reads, and the programs that include it. */
typedef struct MoteOwnKernels {
    MoteOwnCode code;
    MoteBuffer values;
    struct {
        size_t offset, bytes;
    } ranges[MOTE_CODE_COUNT];
    MoteProgram *programs[MOTE_KERNEL_PROGRAMS];
} MoteOwnKernels;

typedef struct MotePipeline {
    MoteKernelSet own_set;
    MoteOwnKernels *own; /* null if that set is empty */
    MoteTable *table;
    MotePool *pool;      /* where its particles belong */
    vec2 texture_levels; /* as in a RowHead */
    MoteRenderer renderer;
    MoteBlend blend;
    MoteCost cost;
    uint32_t style;            /* as in its table */
    uint32_t mesh;             /* its asset index */
    uint32_t trail_points;     /* 0 if it has no trails */
    uint32_t most_lights;      /* of one instance; 0 if its particles give no light */
    uint32_t ghosts;           /* of its flare */
    uint32_t material_vectors; /* that are staged for each particle; 0 if it has no material */
    uint32_t columns;          /* words that a particle stores beyond the base */
    uint32_t stride;           /* the words that its pool has room for */
    uint32_t row_params, row_vectors;
    bool follows; /* some of its particles move with their parents */
    float widest; /* a bound on sprites, in pixels at scale 1; infinite where the camera decides */
    uint8_t source_factor, destination_factor; /* see runtime/effect/schema/blend.lua */
    bool has_factors;
    bool trails_follow_look;
    bool hides_heads; /* it draws only its trails */
    bool is_specialised, stateless;
    bool migrates; /* the columns of the particles that it takes over must be rewritten */
    bool sorts, sorts_by_depth;
    bool is_default_mesh;       /* it is solid and lit, with no texture or fade */
    bool splats, splats_trails; /* where they are small enough */
    bool is_soft;               /* it reads the copy of the scene's depth */
    bool ignores_depth, draws_backs_first;
    bool is_lit, lights_particles, casts;
    bool births_first;   /* its newborn wait for the step to move them */
    bool moves_at_birth; /* its own birth kernel moves those that do not */
    bool has_triggers, has_parents, has_update, collides;
    bool has_trail_actions; /* which keep a count of their children in a column */
    bool can_fault;         /* its `init`, `update` or `look` can fail */
    bool pixel_can_fault;
    bool is_in_textures; /* it is on the fragment back end */
    bool draws_directly; /* there, its sprites are not staged, except for a shadow map */
    bool has_loops;      /* in its Lua */
    bool steps_plainly,
        draws_plainly; /* it can take the plain kernels, which a GPU has only on the fragment back end */
    bool has_outlines;
    MoteTexture *textures[MOTE_TEXTURE_ROLES]; /* null where it has none */
    MotePending pending;
} MotePipeline;

/* One part of the generated code, and the numbers that it reads. */
typedef struct MotePipelinePart {
    const char *code;   /* null if the emitter gives none */
    const void *values; /* floats */
    size_t value_bytes;
} MotePipelinePart;

typedef struct MotePipelineSource {
    MotePipelinePart parts[MOTE_CODE_COUNT];
    const void *table;
    size_t table_bytes;
} MotePipelineSource;

/* Copies the source, and starts to compile what updates and draws will use. The caller sets the pipeline's other fields
 * first, and frees it whatever the result. */
MoteStatus mote_pipeline_build(MoteGpu *gpu, MotePipeline *pipeline, const MotePipelineSource *source,
                               float splat_limit);

/* Call when one of its textures has changed its size. */
void mote_pipeline_measure_textures(MotePipeline *pipeline);

/* Once its textures have been finished: waits for its programs, and adds its texture's outlines to its table. */
MoteStatus mote_pipeline_finish(MoteGpu *gpu, MotePipeline *pipeline);

void mote_pipeline_free(MoteGpu *gpu, MotePipeline *pipeline);

static inline bool mote_pipeline_owns(const MotePipeline *pipeline, MoteKernel kernel) {
    return pipeline->own_set & MOTE_KERNEL_BIT(kernel);
}

static inline bool mote_pipeline_has_pixel(const MotePipeline *pipeline) {
    return mote_pipeline_owns(pipeline, MOTE_KERNEL_QUADS);
}

/* The kernel that stages its sprites, its meshes, the control points of its ribbons, its flares or its decals. */
MoteKernel mote_pipeline_stage_kernel(const MotePipeline *pipeline, bool is_shadow);

/* The vec4s that are staged for each of its particles, or for each one's trail. */
uint32_t mote_pipeline_staged_vectors(const MotePipeline *pipeline, bool is_trails);

uint32_t mote_pipeline_page_threads(const MoteGpu *gpu, const MotePipeline *pipeline, MoteKernel kernel);

/* Binds the program that it has for a kernel, its own or the shared one, and the numbers that its own code reads. */
MoteStatus mote_pipeline_use(MoteGpu *gpu, const MotePipeline *pipeline, MoteKernel kernel, MoteWork work);
