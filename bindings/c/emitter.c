#include "bindings/c/marshal/call.h"

static const Field EMIT[] = {
    FIELD(MoteEmitDesc, position, AS_VECTOR_POINTER),
    FIELD(MoteEmitDesc, velocity, AS_VECTOR),
    END_OF(MoteEmitDesc),
};

MoteResult mote_find_emitter(MoteInstanceId instance, const char *name, MoteEmitterId *emitter) {
    return CALL(instance, instance, "emitter", STRING(name), TO(take_id, emitter));
}

MoteResult mote_get_emitter(MoteInstanceId instance, size_t index, MoteEmitterId *emitter) {
    double number = (double)index;
    return CALL(instance, instance, "emitter_at", NUMBERS(number), TO(take_id, emitter));
}

MoteResult mote_emit(MoteEmitterId emitter, double count, const MoteEmitDesc *desc) {
    return CALL(emitter, emitter, "emit", NUMBERS(count), RECORD(EMIT, desc));
}

MoteResult mote_set_emitter_rate(MoteEmitterId emitter, double rate) {
    return CALL(emitter, emitter, "set_rate", NUMBERS(rate));
}

MoteResult mote_set_emitter_active(MoteEmitterId emitter, bool active) {
    return CALL(emitter, emitter, "set_active", BOOLEAN(active));
}

MoteResult mote_set_emitter_force(MoteEmitterId emitter, MoteVector force) {
    return CALL(emitter, emitter, "set_force", NUMBERS(force));
}

MoteResult mote_attach_emitter(MoteEmitterId emitter, MoteNodeId node) {
    return CALL(emitter, emitter, "attach", NODE(node));
}

MoteResult mote_count_particles(MoteEmitterId emitter, size_t *count) {
    return CALL(emitter, emitter, "count", TO(take_size, count));
}
