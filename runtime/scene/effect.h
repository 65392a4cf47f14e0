/* An effect is a definition at work in a world. It has its instances, and an emitter batch for each of its emitters. */
#pragma once

#include "runtime/gpu/particles/batch.h"
#include "runtime/scene/definition.h"
#include "runtime/scene/world.h"

typedef struct MoteEmitData MoteEmitData;

/* What `emit` asked for. */
typedef struct MoteQueuedEmit {
    double count;
    MoteCoordinateFrame frame;
    vec3 extra_velocity;
    MoteEmitData *data; /* which it owns, or null */
} MoteQueuedEmit;

/* A change to a param, after some of an emitter's emits were queued. See emission/emit_params.h. */
typedef struct MoteParamChange {
    uint32_t emits;     /* how many were queued */
    uint32_t name_hash; /* of the param, which outlasts a reload and a restore */
    double before[4];
} MoteParamChange;

typedef struct MoteHistory MoteHistory;
typedef struct MoteChildState MoteChildState;

/* The unbroken stretch of a ribbon that births join. */
typedef struct MoteRibbonStrip {
    uint32_t number;
    uint32_t jumped_tick; /* the latest of its node's and their ancestors', as last seen */
    double arc_length;    /* the ribbon's length so far */
    bool flows;           /* a rate applied in the last step */
} MoteRibbonStrip;

/* One emitter of one instance. */
typedef struct MoteEmitter {
    MotePageList page_list;
    double clock;        /* it runs ahead of the instance's by any prewarm */
    double clock_offset; /* that much, or less than 0 if a reload added it */
    double rate_accumulator, meter_accumulator, burst_accumulator, emit_accumulator; /* fractions of a birth */
    double rate;                                                                     /* if `has_rate` */
    bool has_rate, has_active, active;                                               /* these override the definition */
    bool started, warmed;
    bool moves;       /* in the step that is being taken */
    bool resumed;     /* since its instance was stopped */
    bool has_emitted; /* the game has called `emit` since it started */
    uint32_t seed, next_id;
    uint32_t first_frame; /* earlier readbacks are about the row's previous instance */
    uint32_t birth_frame;
    uint32_t counters;     /* the number of its set, or 0 */
    uint32_t counted_from; /* the frame in which it took those */
    vec3 force;
    MoteNode *node; /* if it has one of its own */
    MOTE_ARRAY(MoteQueuedEmit) queued_emits;
    MoteHistory *history;        /* of a stateless one that has any */
    MoteChildState *child_state; /* of one that has triggers or parents */
    double replay;               /* seconds to prewarm by in place of the definition's, after `mote_emitter_convert` */
    MoteRibbonStrip ribbon_strip;
    MOTE_ARRAY(MoteParamChange) param_changes;
} MoteEmitter;

struct MoteEmitterBatch {
    const MoteEmitterDefinition *definition;
    MoteGpuBatch gpu_batch;
    MOTE_ARRAY(MoteEmitter) emitters; /* by row */
    uint32_t fault;                   /* the latest that its Lua has had on the GPU, until someone takes it */
    uint32_t code_frame;              /* faults from before this are those of its last definition */
    uint32_t child_states;            /* how many of its emitters have any */
    uint32_t occupancy_frame;         /* of the latest count of its pages, if it `has_occupancy` */
    uint64_t child_round;             /* the latest in which it had child jobs */
    uint64_t splatted_sequence;       /* the latest additive one in which it was splatted from its slabs */
    bool has_occupancy;
    bool muted;  /* it is simulated, and not drawn */
    bool sparse; /* many of its slots hold the dead */
};

/* What a step reads of it fills three cache lines, up to its node's ticks. */
typedef struct MoteInstance {
    _Alignas(64) MoteEffect *effect;
    uint32_t row, seed;
    double time, time_scale;
    bool paused, stopped, hidden;
    bool asleep;                /* no view has seen it, and its effect sleeps then */
    bool distance_culled;       /* it is past `max_distance` from every camera, and gives no births */
    bool out_of_sight;          /* from that of the latest draw */
    bool watched, was_finished; /* a watched one is listed in the world's `finished` */
    bool has_emitter_nodes;     /* an emitter of it has, or once had, a node of its own */
    bool has_budget;            /* of its own, which may since have been destroyed */
    bool is_refused;            /* the latest period was too long for it */
    bool skips;                 /* the first part of the period, which no living particle will have seen */
    uint8_t group;              /* see view/selection.h */
    bool is_tinted;             /* if not, its `tint` is not read */
    MoteParam *params;
    MoteHandle *bindings;
    MoteNode node;
    MoteHandle handle;
    uint32_t queued_events;
    uint32_t measured; /* one more than the world's `updates`, when a draw last measured its distance */
    uint32_t seen;     /* the same, when a view last saw it */
    MoteHandle budget;
    struct MoteInstance *older, *newer;
    MoteBounds bounds;
    double skipped;   /* the share of the period that it `skips` */
    double priority;  /* see budget/priority.h */
    uint32_t tint[2]; /* as in a RowHead */
} MoteInstance;

/* Call when its particles may be somewhere else than a step would take them. It wakes, and counts as seen until it has
 * been measured again. */
static inline void mote_instance_forget_bounds(MoteInstance *instance) {
    instance->bounds = (MoteBounds){.version = instance->bounds.version + 1};
    instance->asleep = false;
}

/* Call when its particles may look different, though they have not moved. One that sleeps is measured again. */
static inline void mote_instance_doubt_bounds(MoteInstance *instance) {
    instance->bounds.is_final = false;
    instance->bounds.changes++;
}

struct MoteEffect {
    MoteHandle handle;
    MoteDefinition definition;
    MoteEmitterBatch *batches;       /* ended by one with no definition */
    MOTE_ARRAY(MoteInstance *) rows; /* null where free */
    MOTE_ARRAY(uint32_t) free_rows;
    MoteInstance *oldest, *newest;
    uint32_t steps;      /* in the period that is being simulated */
    bool has_refusals;   /* among its instances */
    double skipped;      /* as in one of its instances that skips, or 0. If any does, the first step is for that */
    double prewarm_step; /* in seconds */
    MoteHandle budget;
    uint32_t own_budgets; /* how many of its instances have one */
    bool has_triggers;
    bool may_pass_texture; /* its trigger records may not all have fitted one */
    bool has_had_error;    /* it has lost particles to a limit; `pending_error` says how until someone takes it */
    bool has_lost_time;    /* that error is about time, and not particles */
    MoteDefinition draft;  /* the next, while it is being built */
    MoteWorld *world;
    char pending_error[256];
    MoteEffect *next_destroyed;
};

static inline uint32_t mote_emitter_batch_count(const MoteEffect *effect) { return effect->definition.emitters.count; }

/* A loop that declares `effect` and `batch`. */
#define MOTE_FOR_BATCHES(world, effect, batch) \
    for (uint32_t effect_index = 0; effect_index < (world)->effects.count; effect_index++) \
        for (MoteEffect * (effect) = (world)->effects.items[effect_index]; effect; (effect) = NULL) \
            for (MoteEmitterBatch * (batch) = (effect)->batches; (batch) && (batch)->definition; (batch)++)

static inline MoteEmitter *mote_emitter_of(const MoteInstance *instance, uint32_t index) {
    return &instance->effect->batches[index].emitters.items[instance->row];
}

/* For births that take their ids and nothing else. */
static inline void mote_emitter_skip_ids(MoteEmitter *emitter, double count) {
    emitter->next_id += (uint32_t)fmod(count, 4294967296.0);
}

static inline MoteNode *mote_emitter_node(MoteInstance *instance, const MoteEmitter *emitter) {
    return emitter->node ? emitter->node : &instance->node;
}

/* It starts with no emitters. */
MoteStatus mote_effect_create(MoteWorld *world, MoteEffect **effect);
/* The first needs no context. It leaves the effect's memory, and what it has on the GPU, for the second to free. */
void mote_effect_destroy(MoteWorld *world, MoteEffect *effect);
void mote_effects_free_destroyed(MoteWorld *world);

/* GL. Makes the draft its definition, and carries its instances and their particles over. Nodes must be bound anew. */
MoteStatus mote_effect_commit(MoteWorld *world, MoteEffect *effect);

/* GL */
void mote_effect_discard(MoteWorld *world, MoteEffect *effect);

/* Frees a batch's runs, and its pool's memory if no batch has a page there. */
void mote_emitter_batch_give_back(MoteWorld *world, MoteEmitterBatch *batch);

/* GL. Ends all of a batch's particles. */
void mote_emitter_batch_empty(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch);

/* GL. For a batch whose emitter has become stateless, or has ceased to be. */
void mote_emitter_batch_convert(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch);

/* Keeps the latest failure as the effect's pending error, unless the effect has had one before. */
void mote_effect_set_pending_error(MoteEffect *effect);

/* The same, for an effect that cannot keep up with its clock. */
void mote_effect_set_time_error(MoteEffect *effect);
