/* A world: its nodes, effects and instances, and the calls that act on all of them.
 *
 * An effect is a definition and its instances. It has a batch for each emitter of the definition, and each instance
 * has the same row in every batch. Calls that say "GL" go between `mote_world_enter` and
 * `mote_context_leave`. */
#pragma once

#include "runtime/base/bytes.h"
#include "runtime/gpu/gl/timer.h"
#include "runtime/gpu/particles/child_births.h"
#include "runtime/gpu/particles/shared.h"
#include "runtime/gpu/particles/step_jobs.h"
#include "runtime/gpu/render/draw_list.h"
#include "runtime/gpu/render/host_textures.h"
#include "runtime/scene/bounds.h"
#include "runtime/scene/events.h"
#include "runtime/scene/node.h"
#include "runtime/scene/view/frame_draws.h"

typedef struct MoteClaim MoteClaim;
typedef struct MoteDrawOrder MoteDrawOrder;
typedef struct MoteEmitterBatch MoteEmitterBatch;
typedef struct MoteHeldRun MoteHeldRun;
typedef struct MoteLights MoteLights;
typedef struct MoteParticleLights MoteParticleLights;
typedef struct MoteProps MoteProps;
typedef struct MoteWorldPhysics MoteWorldPhysics;

typedef struct MoteWorldOptions {
    uint32_t seed;
    double max_particles; /* may be infinite */
    float splat_limit;    /* negative for the GPU's default */
    MoteBackend backend;
} MoteWorldOptions;

/* Its members are as in a View, but that its colour is sRGB. All zeroes is none. */
typedef struct MoteFog {
    float color[4];
    float density, start, length;
} MoteFog;

/* A batch that has work in the later phases of the step that is being taken. */
typedef struct MoteSteppingBatch {
    MoteEffect *effect;
    MoteEmitterBatch *batch;
    double particles;                   /* at most, that may fire triggers */
    uint32_t trigger_buffer;            /* counted from 1 */
    uint32_t delivered;                 /* a bit for each channel */
    uint32_t first_late_row, late_rows; /* if it has any, it stands for the newborn of those rows alone */
} MoteSteppingBatch;

/* One emitter's births that were held back, once they have been placed. */
typedef struct MoteLateRow {
    MoteEffect *effect;
    MoteEmitterBatch *batch;
    uint32_t row;
    double born;
    uint32_t page, first_slot, pages;      /* where they start, and how many pages they are in */
    uint32_t first_position, end_position; /* in their trigger buffer */
} MoteLateRow;

/* See paged/late_births.h. */
typedef struct MoteLateBirths {
    MOTE_ARRAY(MoteHeldRun) runs;
    MOTE_ARRAY(MoteLateRow) rows;
    double count;     /* of the births in those runs */
    uint32_t rounds;  /* of placing them, in this step */
    bool awaits_room; /* only the GPU's counts can show how many fit */
} MoteLateBirths;

/* The children that one channel gives one emitter. */
typedef struct MoteDelivery {
    struct MoteInstance *instance;
    uint32_t target, channel;
    uint32_t first_position, end_position; /* of their parents */
    uint32_t counted_job;                  /* that has counted them, if they await that */
} MoteDelivery;

/* What the batches that are to share a trigger buffer need of it. */
typedef struct MoteTriggerNeeds {
    uint32_t records[MAX_CHANNELS], channels;
    bool may_overflow, tells_events;
} MoteTriggerNeeds;

/* See paged/triggers.h. */
typedef struct MoteTriggers {
    MOTE_ARRAY(MoteTriggerBuffer) buffers;
    uint32_t used, most_used; /* in this step, and in any step of this update */
    MoteTriggerNeeds needs;
    MOTE_ARRAY(MoteDelivery) deliveries; /* one for each of the child jobs */
    MoteChildJobs child_jobs;
    bool awaits_room;      /* this step's children may not fit `max_particles` */
    bool may_pass_texture; /* some effect's records */
    uint64_t round;        /* of child jobs */
} MoteTriggers;

struct MoteWorld {
    MoteGpu gpu;
    MoteShared shared; /* `gpu` points to this */
    MoteDeferredDelete deferred_delete;
    MoteWorldOptions options;
    MoteHandles nodes, instances, effect_handles;
    MOTE_ARRAY(MoteEffect *) effects; /* oldest first */
    MoteEffect *destroyed_effects;    /* a list of those that are still to be freed */
    struct {
        int wrap, are_stateless, read_depth, give_light;
    } effects_that;                                /* how many have an emitter that does each */
    bool may_have_pending_errors, may_have_faults; /* in any effect, and in any batch */
    MoteWorldPhysics *world_physics;
    uint32_t depth_colliders; /* among those */
    bool has_had_world_physics;
    double world_physics_clock; /* since it first was, at the end of the latest update */
    MoteProps *props;
    MoteLights *lights;
    MoteParticleLights *particle_lights;
    MoteHostTextures host_textures;
    MoteFog fog;
    vec3 force;
    vec4 gravity;
    double quality;

    uint32_t tick;  /* see node.h */
    uint32_t frame; /* the next to be simulated, from 1; a long update, a prewarm or a replay may take several */
    uint32_t updates;
    uint32_t steps_in_frame; /* of those with triggers */
    bool has_received;       /* the readback that is due in this frame has been read */
    uint32_t spawns;
    bool rows_stale;    /* something that a draw reads has changed since the last step */
    bool has_seen_host; /* it has been drawn to a framebuffer that is not its own */
    int host_size[2];   /* of the last such viewport that was described */
    bool needs_prewarm; /* some emitter is still to be prewarmed */

    MoteReadback readbacks[MOTE_READBACK_LAG];
    double born, born_by_readback[MOTE_READBACK_LAG]; /* births asked of the GPU, in all */
    double lost;                                      /* of those, the ones that a readback has shown to be gone */
    double last_seen_living;                          /* as of the last readback that was due */
    double slots;                                     /* in use in this step, under `max_particles` */
    double promised; /* the children that may have been born since the last readback, under `max_particles` */
    double restored; /* the living that a restore has brought back so far */
    int instances_with_priority;
    double dropped;
    uint32_t gpu_dropped, gpu_dropped_frame; /* the GPU's total when last seen */

    MoteEvents events;
    MoteReadback occupancy_readback;
    bool has_sparse_batches;
    MoteMeasuring measuring[MOTE_READBACK_LAG]; /* by update */
    MoteView last_view;                         /* for a `look` that reads the camera, while it is measured */

    /* These keep their memory from one use to the next. */
    MOTE_ARRAY(MoteSteppingBatch) stepping;
    MoteStepJobs step_jobs;
    MoteLateBirths late_births;
    MOTE_ARRAY(MoteClaim) claims;
    MoteTriggers triggers;
    MoteJobs page_jobs;
    MoteDrawOrder *draw_order, *shadow_order;
    MoteDrawList draw_list;
    uint64_t additive_sequences; /* that have been drawn */

    MOTE_ARRAY(MoteHandle) finished; /* watched instances that finished in the last update */
    uint32_t update_dispatches;
    MoteTimer update_timer;
    MoteFrameDraws frame_draws;
    MOTE_ARRAY(uint32_t) page_order;
    MoteSlab sampled;               /* these two are held here while particles are read back, */
    MOTE_ARRAY(float) read_columns; /* since the reader may jump out */
    MoteBytes serialized;           /* the part of a snapshot that is being written */

    MoteHandles budgets;
    uint32_t untold_budgets; /* exceeded budgets that are still to be taken */
    uint64_t asset_counts;   /* how often any budget's assets have been counted */
};

/* For the numbers of frames, which wrap. */
static inline bool mote_is_before(uint32_t frame, uint32_t other) { return (int32_t)(frame - other) < 0; }

typedef struct MoteStats {
    double particles, dropped, dropped_events, gpu_ms;
    uint64_t gpu_bytes;
    uint32_t instances, visible_instances, dispatches, draws, shader_compiles, gl_objects;
} MoteStats;

MoteStatus mote_world_create(MoteWorldOptions options, MoteWorld **world);
MoteStatus mote_world_enter(MoteWorld *world);
void mote_world_destroy(MoteWorld *world); /* GL */

MoteStatus mote_world_add_node(MoteWorld *world, MotePlacement placement, MoteHandle *handle);
void mote_world_remove_node(MoteWorld *world, MoteHandle handle);

/* GL. It never waits: its counts are from the latest frame that the GPU has finished. */
MoteStats mote_world_stats(MoteWorld *world);
