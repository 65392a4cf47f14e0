/* The colour, size and attributes that one `emit` gives its particles. They are kept by key until the particles are
 * born, since a reload may change the emitter's attributes before that. */
#pragma once

#include "runtime/scene/effect.h"
#include "shaders/layout/emit_data.glsl"

/* Any other key is an attribute's. runtime/effect/emit_data.lua makes them. */
enum { MOTE_KEY_COLOR, MOTE_KEY_SIZE };

/* A colour, a size, and 64 attributes that each have a tail for four numbers. */
enum { MOTE_MAX_EMIT_VALUES = 2 + 64 * 5 };

typedef struct MoteEmitValue {
    uint32_t key;
    float numbers[4];
} MoteEmitValue;

/* One allocation, which `free` ends. */
struct MoteEmitData {
    uint32_t count;
    MoteEmitValue values[];
};

/* Returns a copy of the values, or null if memory is short. */
MoteEmitData *mote_emit_data_new(const MoteEmitValue *values, uint32_t count);

/* Whether it has a colour or a size. `data` may be null. */
bool mote_emit_data_has_looks(const MoteEmitData *data);

/* How many vectors the GPU reads of it. */
static inline uint32_t mote_emit_data_vectors(const MoteEmitterDefinition *definition) {
    return GIVEN_ATTRIBUTES + definition->attribute_keys.count;
}

/* Writes one of those, as shaders/layout/emit_data.glsl lays them out. */
void mote_emit_data_write(const MoteEmitData *data, const MoteEmitterDefinition *definition, uint32_t vector,
                          float numbers[4]);

/* Ends an emitter's queued emits, with their data and their params. */
void mote_queued_emits_clear(MoteEmitter *emitter);
