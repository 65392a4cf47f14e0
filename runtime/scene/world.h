/* A world: its nodes, effects and instances, and the calls that act on all of them.
 *
 * An effect is a definition and its instances. It has a group for each emitter of the definition, and each instance
 * has the same row in every group. Calls that say "GL" need `mote_world_enter` first. */
#pragma once

#include "runtime/gpu/readback.h"
#include "runtime/gpu/timer.h"
#include "runtime/scene/handles.h"
#include "runtime/scene/node.h"

typedef struct MoteEffect MoteEffect;

/* What the GPU counts in frame N is read at the start of frame N + 2, whatever its speed: runs stay repeatable. */
enum { MOTE_REPORT_LAG = 2 };

typedef struct MoteWorldOptions {
    uint32_t seed;
    double max_particles; /* may be infinite */
    float splat_limit;    /* negative for the GPU's default */
} MoteWorldOptions;

typedef struct MoteWorld {
    MoteGpu gpu;
    MoteGarbage garbage;
    MoteWorldOptions options;
    MoteHandles nodes, instances, effect_handles;
    MOTE_ARRAY(MoteEffect *) effects; /* oldest first */
    vec3 force;
    vec4 gravity;
    double quality;

    uint32_t tick;  /* see node.h */
    uint32_t frame; /* the next to be simulated, from 1; an `advance` may take several */
    uint32_t spawns;
    bool rows_stale;    /* something that a draw reads has changed since the last step */
    bool needs_prewarm; /* some emitter is still to be prewarmed */

    MoteReadback reports[MOTE_REPORT_LAG];
    double born, born_by_report[MOTE_REPORT_LAG]; /* births asked of the GPU, in all */
    double lost;                                  /* of those, the ones that a report has shown to be gone */
    double last_seen_living;                      /* by the last report that was due */
    double slots;                                 /* in use in this step, with no emitter counted past its capacity */
    double dropped;
    uint32_t gpu_dropped, gpu_dropped_frame; /* the GPU's total when last seen */

    MOTE_ARRAY(MoteHandle) finished; /* watched instances that finished in the last update */
    uint32_t update_dispatches, draw_dispatches, draws;
    MoteTimer update_timer, draw_timer;
    MOTE_ARRAY(uint64_t) sort_keys;
    MOTE_ARRAY(uint32_t) page_order;
} MoteWorld;

typedef struct MoteStats {
    double particles, dropped, gpu_ms;
    uint64_t gpu_bytes;
    uint32_t instances, dispatches, draws, shader_compiles, gl_objects;
} MoteStats;

MoteStatus mote_world_create(MoteWorldOptions options, MoteWorld **world);
MoteStatus mote_world_enter(const MoteWorld *world);
void mote_world_destroy(MoteWorld *world); /* GL */

MoteStatus mote_world_add_node(MoteWorld *world, MotePlacement placement, MoteHandle *handle);
void mote_world_remove_node(MoteWorld *world, MoteHandle handle);

/* GL. It never waits: its counts are from the latest frame that the GPU has finished. */
MoteStats mote_world_stats(MoteWorld *world);
