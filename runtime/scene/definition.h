/* An effect as the CPU needs it. What only the GPU reads is in each emitter's pipeline. */
#pragma once

#include "runtime/gpu/particles/pipeline.h"

/* `base + scale * param`. With a scale of 0 it reads no param. */
typedef struct MoteValue {
    double base, scale;
    uint32_t param;
    uint32_t range; /* unless this is 0, it is one end of a range, and this is the other's number in `range_ends` */
} MoteValue;

/* In one effect. */
enum { MOTE_MAX_PARAMS = 256, MOTE_MAX_EMITTERS = 256 };

typedef struct MoteParam {
    double value[4];
    bool set; /* at run time, so that it outlasts a change of its default */
} MoteParam;

static inline double mote_value(MoteValue value, const MoteParam *params) {
    double found = value.scale == 0 ? value.base : value.base + value.scale * params[value.param].value[0];
    return found > 0 ? found : 0; /* each of these is a count or a time */
}

typedef struct MoteBurst {
    MoteValue time, count, every, times;
} MoteBurst;

/* In the fields named `previous_index`, a reload gives the index that the same thing had in the last definition. */
enum { MOTE_NONE = -1, MOTE_INSTANCE = -2 };

/* A row may hold only a part of a param that is a position. The part is above the param's index. */
typedef enum MoteParamPart { MOTE_PART_ALL, MOTE_PART_WHOLE_METRES, MOTE_PART_REST } MoteParamPart;
enum { MOTE_PART_SHIFT = 16 };

typedef struct MoteRowFrame {
    int32_t binding; /* a bound node's index, MOTE_NONE for the emitter's own, or MOTE_INSTANCE for its instance's */
    bool before;     /* as it was when the step began */
} MoteRowFrame;

/* The most children that one action gives one particle. */
typedef struct MoteChildLimit {
    enum { MOTE_AT_BIRTH, MOTE_AT_DEATH, MOTE_EACH_STEP, MOTE_EACH_SECOND, MOTE_EACH_METER } when;
    MoteValue count;
} MoteChildLimit;

/* See shaders/layout/children.glsl. */
typedef struct MoteTriggerChannel {
    int32_t target;   /* an emitter's index, or MOTE_NONE for events */
    uint32_t records; /* the most that one particle writes in a step */
    bool is_loose;    /* its limits may be far above what it gives */
    bool varies;      /* otherwise each particle gives just what its limits say, at its birth and its death */
    MOTE_ARRAY(MoteChildLimit) child_limits;
} MoteTriggerChannel;

/* Roughly where particles are born, in their emitter's frame, how fast they leave, and what pulls them. */
typedef struct MoteBirthplace {
    vec3 low, high;
    float speed;
    bool is_vague;                  /* a param, a file or Lua may put them elsewhere */
    vec3 least_pull, greatest_pull; /* accelerations, in world axes */
} MoteBirthplace;

typedef struct MoteEmitterDefinition {
    int32_t previous_index;
    bool keeps_pipeline; /* a draft's is not built, and at the commit it takes that of `previous_index` */
    /* Unless this is 0, it starts again at the commit, with the others that have the same. See birth_changes.lua. */
    uint32_t restart_group;
    uint32_t name_hash;
    bool active, loop, local, flat;
    bool needs_short_steps; /* for its motion, its trails or its capacity */
    bool has_closed_form;   /* one long step moves its particles as many short ones would */
    bool feeds_itself;      /* even through others */
    bool open_ended;        /* its Lua can lengthen a life */
    bool init_kills;        /* so a birth may take no room */
    bool dies_early;        /* its Lua or its colliders can end a life before its `lifetime` */
    bool can_fault;         /* its Lua can fail on the GPU */
    bool reads_depth;       /* it has a depth collider */
    bool wraps;
    bool leads_to_events; /* it sends them, or a descendant of its particles does */
    bool ignores_quality;
    bool is_attached;     /* its ribbon reaches the emitter */
    double launch_speed;  /* a typical one */
    double trail_seconds; /* the longest that its trails can be */
    double layer;
    MoteValue rate, rate_per_meter, delay, duration, prewarm, capacity;
    MOTE_ARRAY(MoteBurst) bursts;
    MOTE_ARRAY(MoteValue) range_ends;
    MOTE_ARRAY(MoteValue) rate_curve; /* see emission/rate_curve.c */
    bool rate_is_wave;
    bool is_followed;                   /* by some of its children */
    uint32_t follow_depth;              /* the longest line of ancestors that its particles follow */
    MOTE_ARRAY(int32_t) attribute_keys; /* see emission/emit_data.h */
    MOTE_ARRAY(MoteValue) lifetimes;    /* no particle outlives the greatest */
    vec2 birth_values[BIRTH_VALUE_COUNT];
    int32_t lifetime_column;
    MOTE_ARRAY(MoteRowFrame) frames;
    MOTE_ARRAY(int32_t) params; /* in its row: a param's index, or MOTE_NONE for the instance's time */
    MOTE_ARRAY(MoteTriggerChannel) channels;
    MoteBirthplace birthplace;
    MotePipeline pipeline;
} MoteEmitterDefinition;

typedef struct MoteParamDefinition {
    int32_t previous_index;
    uint32_t name_hash;
    bool is_number; /* and not a vector or a colour */
    MoteParam initial;
} MoteParamDefinition;

typedef struct MoteDefinition {
    MOTE_ARRAY(MoteEmitterDefinition) emitters;
    MOTE_ARRAY(MoteParamDefinition) params;
    MOTE_ARRAY(int32_t) asset_indices; /* of its fields and meshes */
    MoteValue max_distance;
    uint32_t binding_count; /* names that a node can be bound to */
    bool sleeps;            /* while it is not seen */

    /* `mote_definition_summarise` works these out. Each says what any or all of its emitters do. */
    MoteBirthplace birthplace;
    bool casts, gives_light, has_meshes, has_decals, reads_depth, wraps, has_stateless, has_local, needs_short_steps;
} MoteDefinition;

static inline bool mote_has_capacity(const MoteEmitterDefinition *emitter) { return isfinite(emitter->capacity.base); }

static inline double mote_capacity(const MoteEmitterDefinition *emitter, const MoteParam *params) {
    return mote_has_capacity(emitter) ? floor(mote_value(emitter->capacity, params)) : INFINITY;
}

static inline bool mote_has_child_state(const MoteEmitterDefinition *emitter) {
    return emitter->pipeline.has_triggers || emitter->pipeline.has_parents;
}

/* They come first. */
static inline uint32_t mote_child_channels(const MoteEmitterDefinition *emitter) {
    uint32_t count = emitter->channels.count;
    return count && emitter->channels.items[count - 1].target == MOTE_NONE ? count - 1 : count;
}

/* Returns the records that a channel needs room for, in one step of this many particles. */
uint32_t mote_channel_records(const MoteEmitterDefinition *emitter, uint32_t channel, double particles);

/* For an empty page, whose particles are born near `origin` from `time` on. */
static inline MotePageHeader mote_new_header(const MoteEmitterDefinition *emitter, uint32_t row, double time,
                                             const ivec3 origin) {
    MotePageHeader header = {.row = row, .epoch = (uint32_t)(int64_t)time, .flags = emitter->local ? PAGE_IS_LOCAL : 0};
    memcpy(header.birth_values, emitter->birth_values, sizeof header.birth_values);
    if (!emitter->local) memcpy(header.origin, origin, sizeof header.origin);
    return header;
}

void mote_definition_summarise(MoteDefinition *definition);
void mote_definition_free(MoteGpu *gpu, MoteDefinition *definition);
