/* An effect as the CPU needs it. What only the GPU reads is in each emitter's kit. */
#pragma once

#include "runtime/gpu/kit.h"

/* `base + scale * param`. With a scale of 0 it reads no param. */
typedef struct MoteValue {
    double base, scale;
    uint32_t param;
} MoteValue;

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

/* In the fields named `was`, a reload gives the index that the same thing had in the last definition. */
enum { MOTE_NONE = -1 };

typedef struct MoteEmitterDefinition {
    int32_t was;
    uint32_t name_hash;
    bool active, loop, local, flat;
    bool needs_short_steps; /* it has no closed form over a long one */
    double layer;
    MoteValue rate, rate_per_meter, delay, duration, prewarm, capacity;
    MOTE_ARRAY(MoteBurst) bursts;
    MOTE_ARRAY(MoteValue) lifetimes; /* no particle outlives the greatest */
    vec2 kept[KEPT_COUNT];
    int32_t lifetime_column;
    MOTE_ARRAY(int32_t) frames; /* in its row: a bound node's index, or MOTE_NONE for the emitter's own */
    MOTE_ARRAY(int32_t) params; /* in its row */
    MoteKit kit;
} MoteEmitterDefinition;

typedef struct MoteParamDefinition {
    int32_t was;
    MoteParam initial;
} MoteParamDefinition;

typedef struct MoteDefinition {
    MOTE_ARRAY(MoteEmitterDefinition) emitters;
    MOTE_ARRAY(MoteParamDefinition) params;
    uint32_t binding_count; /* names that a node can be bound to */
} MoteDefinition;

static inline bool mote_has_capacity(const MoteEmitterDefinition *emitter) { return isfinite(emitter->capacity.base); }

static inline double mote_capacity(const MoteEmitterDefinition *emitter, const MoteParam *params) {
    return mote_has_capacity(emitter) ? floor(mote_value(emitter->capacity, params)) : INFINITY;
}

uint32_t mote_row_bytes(const MoteEmitterDefinition *emitter);
void mote_definition_free(MoteGpu *gpu, MoteDefinition *definition);
