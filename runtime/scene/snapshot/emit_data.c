#include "runtime/scene/snapshot/emit_data.h"

#include "runtime/scene/emission/emit_data.h"
#include "runtime/scene/emission/history.h"

static uint32_t count_emits(const MoteEmitter *emitter) {
    return emitter->queued_emits.count + (emitter->history ? emitter->history->queued_emits.count : 0);
}

static MoteQueuedEmit *emit_at(const MoteEmitter *emitter, uint32_t number) {
    uint32_t queued = emitter->queued_emits.count;
    return number < queued ? &emitter->queued_emits.items[number]
                           : &emitter->history->queued_emits.items[number - queued].queued_emit;
}

bool mote_has_emit_data(const MoteEmitter *emitter) {
    for (uint32_t i = 0; i < count_emits(emitter); i++) {
        if (emit_at(emitter, i)->data) return true;
    }
    return false;
}

static void serialize_values(MoteSerializer *serializer, MoteEmitValue *values, uint32_t *count) {
    mote_serialize_word(serializer, count, MOTE_MAX_EMIT_VALUES);
    for (uint32_t i = 0; i < *count && serializer->status == MOTE_OK; i++) {
        mote_serialize_word(serializer, &values[i].key, UINT32_MAX);
        mote_serialize_floats(serializer, values[i].numbers, 4, INFINITY);
    }
}

static void read_data(MoteSerializer *serializer, MoteQueuedEmit *queued_emit) {
    MoteEmitValue values[MOTE_MAX_EMIT_VALUES];
    uint32_t count = 0;
    serialize_values(serializer, values, &count);
    if (count == 0 || !queued_emit || serializer->status != MOTE_OK) return;
    queued_emit->data = mote_emit_data_new(values, count);
    if (!queued_emit->data) serializer->status = MOTE_FAIL_MEMORY();
}

void mote_serialize_emit_data(MoteSerializer *serializer, MoteEmitter *emitter) {
    uint32_t emits = count_emits(emitter);
    uint32_t saved = emits;
    mote_serialize_length(serializer, &saved, sizeof(uint32_t));
    for (uint32_t i = 0; i < saved && serializer->status == MOTE_OK; i++) {
        if (serializer->written) {
            MoteEmitData *data = emit_at(emitter, i)->data;
            serialize_values(serializer, data ? data->values : NULL, data ? &data->count : &(uint32_t){0});
        } else {
            read_data(serializer, i < emits ? emit_at(emitter, i) : NULL);
        }
    }
}
