#include "runtime/scene/emission/emit_data.h"

MoteEmitData *mote_emit_data_new(const MoteEmitValue *values, uint32_t count) {
    MoteEmitData *data = malloc(sizeof *data + count * sizeof *values);
    if (!data) return NULL;
    data->count = count;
    memcpy(data->values, values, count * sizeof *values);
    return data;
}

static const MoteEmitValue *find(const MoteEmitData *data, uint32_t key) {
    for (uint32_t i = 0; i < data->count; i++) {
        if (data->values[i].key == key) return &data->values[i];
    }
    return NULL;
}

bool mote_emit_data_has_looks(const MoteEmitData *data) {
    return data && (find(data, MOTE_KEY_COLOR) || find(data, MOTE_KEY_SIZE));
}

void mote_emit_data_write(const MoteEmitData *data, const MoteEmitterDefinition *definition, uint32_t vector,
                          float numbers[4]) {
    uint32_t key = vector == GIVEN_COLOR ? MOTE_KEY_COLOR : MOTE_KEY_SIZE;
    if (vector >= GIVEN_ATTRIBUTES) key = (uint32_t)definition->attribute_keys.items[vector - GIVEN_ATTRIBUTES];
    const MoteEmitValue *value = find(data, key);
    for (int i = 0; i < 4; i++) numbers[i] = value ? value->numbers[i] : NOT_GIVEN;
}

void mote_queued_emits_clear(MoteEmitter *emitter) {
    for (uint32_t i = 0; i < emitter->queued_emits.count; i++) {
        free(emitter->queued_emits.items[i].data);
        emitter->queued_emits.items[i].data = NULL;
    }
    emitter->queued_emits.count = emitter->param_changes.count = 0;
}
