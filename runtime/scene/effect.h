/* A definition at work in a world: its instances, and a group for each of its emitters. */
#pragma once

#include "runtime/gpu/batch.h"
#include "runtime/scene/definition.h"
#include "runtime/scene/world.h"

/* What `emit` asked for. */
typedef struct MoteRequest {
    double count;
    MoteFrame frame;
    vec3 push;
} MoteRequest;

/* One emitter of one instance. */
typedef struct MoteEmitter {
    MoteChain chain;
    double clock;                                        /* it runs ahead of the instance's by any prewarm */
    double rate_debt, meter_debt, burst_debt, emit_debt; /* fractions of a birth */
    double rate;                                         /* if `has_rate` */
    bool has_rate, has_active, active;                   /* these override the definition */
    bool started, warmed;
    bool resumed; /* since its instance was stopped */
    uint32_t seed, next_id;
    uint32_t first_frame; /* reports from before this are about its row's earlier life */
    uint32_t birth_frame;
    vec3 force;
    MoteNode *node; /* if it has one of its own */
    MOTE_ARRAY(MoteRequest) requests;
} MoteEmitter;

/* Where a group's numbers are in one of the world's reports. */
typedef struct MoteReportEntry {
    uint32_t frame, offset, rows;
    bool has_census; /* it follows the rows */
} MoteReportEntry;

typedef struct MoteGroup {
    const MoteEmitterDefinition *definition;
    MoteBatch batch;
    MOTE_ARRAY(MoteEmitter) emitters; /* by row */
    MoteReportEntry reported[MOTE_REPORT_LAG];
    MoteCensus census;
    bool sparse; /* many of its slots hold the dead */
} MoteGroup;

/* What a step reads of it fills three cache lines, up to its node's ticks. */
typedef struct MoteInstance {
    _Alignas(64) MoteEffect *effect;
    uint32_t row, seed;
    double time, time_scale;
    bool paused, stopped, hidden;
    bool watched, was_finished; /* a watched one is listed in the world's `finished` */
    MoteParam *params;
    MoteHandle *bindings;
    MoteNode node;
    MoteHandle handle;
    struct MoteInstance *older, *newer;
} MoteInstance;

struct MoteEffect {
    MoteHandle handle;
    MoteDefinition definition;
    MoteDefinition draft;            /* the next, while it is being built */
    MoteGroup *groups;               /* ended by one with no definition */
    MOTE_ARRAY(MoteInstance *) rows; /* null where free */
    MOTE_ARRAY(uint32_t) free_rows;
    MoteInstance *oldest, *newest;
    uint32_t steps; /* in the pass that is being simulated */
    bool troubled;  /* it has lost particles for want of memory; `trouble` says how until someone takes it */
    char trouble[256];
};

static inline uint32_t mote_group_count(const MoteEffect *effect) { return effect->definition.emitters.count; }

/* A loop that declares `effect` and `group`. */
#define MOTE_FOR_GROUPS(world, effect, group) \
    for (uint32_t effect_index = 0; effect_index < (world)->effects.count; effect_index++) \
        for (MoteEffect * (effect) = (world)->effects.items[effect_index]; effect; (effect) = NULL) \
            for (MoteGroup * (group) = (effect)->groups; (group) && (group)->definition; (group)++)

static inline MoteEmitter *mote_emitter_of(const MoteInstance *instance, uint32_t index) {
    return &instance->effect->groups[index].emitters.items[instance->row];
}

static inline MoteNode *mote_emitter_node(MoteInstance *instance, const MoteEmitter *emitter) {
    return emitter->node ? emitter->node : &instance->node;
}

/* It starts with no emitters. */
MoteStatus mote_effect_create(MoteWorld *world, MoteEffect **effect);
void mote_effect_destroy(MoteWorld *world, MoteEffect *effect); /* GL */

/* GL. Makes the draft its definition, and carries its instances and their particles over. Nodes must be bound anew. */
MoteStatus mote_effect_commit(MoteWorld *world, MoteEffect *effect);

/* Keeps the latest failure as the effect's trouble, unless it has had one already. */
void mote_effect_note_trouble(MoteEffect *effect);
