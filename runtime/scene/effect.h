/* A definition at work in a world: its instances, and a group for each of its emitters. */
#pragma once

#include "runtime/gpu/particles/batch.h"
#include "runtime/scene/definition.h"
#include "runtime/scene/world.h"

/* What `emit` asked for. */
typedef struct MoteRequest {
    double count;
    MoteFrame frame;
    vec3 push;
} MoteRequest;

typedef struct MoteHistory MoteHistory;
typedef struct MoteKin MoteKin;

/* The unbroken stretch of a ribbon that births join. */
typedef struct MoteStrand {
    uint32_t number;
    uint32_t jumped_tick; /* the latest of its node's and their ancestors', as last seen */
    double mileage;       /* the length that has been paid out */
    bool flows;           /* a rate applied in the last step */
} MoteStrand;

/* One emitter of one instance. */
typedef struct MoteEmitter {
    MoteChain chain;
    double clock;                                        /* it runs ahead of the instance's by any prewarm */
    double lead;                                         /* that much, or less than 0 if a reload added it */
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
    MoteHistory *history; /* of a stateless one that has any */
    MoteKin *kin;         /* of one that has triggers or parents */
    double replay;        /* seconds to prewarm by in place of the definition's, after `mote_emitter_convert` */
    MoteStrand strand;
} MoteEmitter;

/* Where a group's numbers are in one of the world's reports. */
typedef struct MoteReportEntry {
    uint32_t frame, offset, rows;
    uint32_t planes; /* of rows: the living, and then, if it has kin, the cursors and the children */
    bool has_census; /* it follows those */
} MoteReportEntry;

typedef struct MoteGroup {
    const MoteEmitterDefinition *definition;
    MoteBatch batch;
    MOTE_ARRAY(MoteEmitter) emitters; /* by row */
    MoteReportEntry reported[MOTE_REPORT_LAG];
    MoteCensus census;
    uint32_t fault;      /* the latest that its Lua has had on the GPU, until someone takes it */
    uint32_t code_frame; /* faults from before this are those of its last definition */
    uint32_t kin;        /* how many of its emitters have any */
    MoteTimer *timers;   /* see profile.h; null until someone asks */
    bool muted;          /* it is simulated, and not drawn */
    bool sparse;         /* many of its slots hold the dead */
} MoteGroup;

/* What a step reads of it fills three cache lines, up to its node's ticks. */
typedef struct MoteInstance {
    _Alignas(64) MoteEffect *effect;
    uint32_t row, seed;
    double time, time_scale;
    bool paused, stopped, hidden;
    bool dormant;               /* it is past `max_distance` from every camera, and gives no births */
    bool out_of_sight;          /* from that of the latest draw */
    bool watched, was_finished; /* a watched one is listed in the world's `finished` */
    bool has_account;           /* of its own, which may since have been destroyed */
    MoteParam *params;
    MoteHandle *bindings;
    MoteNode node;
    MoteHandle handle;
    uint32_t first_frame; /* since it was spawned or restarted */
    uint32_t queued_events;
    uint32_t measured; /* one more than the world's `updates`, when a draw last measured its distance */
    struct MoteInstance *older, *newer;
    MoteHandle account;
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
    MoteHandle account;
    uint32_t own_accounts; /* how many of its instances have one */
    bool has_triggers;
    bool troubled; /* it has lost particles to a limit; `trouble` says how until someone takes it */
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

/* GL */
void mote_effect_discard(MoteWorld *world, MoteEffect *effect);

/* GL. Ends all of a group's particles. */
void mote_group_empty(MoteWorld *world, const MoteEffect *effect, MoteGroup *group);

/* GL. Fit a group's particles to its new definition: the first, if it has become stateless or ceased to be, and then
 * the second. */
void mote_group_convert(MoteWorld *world, const MoteEffect *effect, MoteGroup *group);
void mote_group_migrate(MoteWorld *world, MoteEffect *effect, MoteGroup *group);

/* Keeps the latest failure as the effect's trouble, unless it has had one already. */
void mote_effect_note_trouble(MoteEffect *effect);
