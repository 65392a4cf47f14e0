#include "bindings/c/marshal/call.h"

static const StructMember EMIT[] = {
    MEMBER(MoteEmitDesc, position, AS_VECTOR_POINTER), MEMBER(MoteEmitDesc, velocity, AS_VECTOR),
    MEMBER(MoteEmitDesc, color, AS_COLOR_POINTER),     MEMBER(MoteEmitDesc, size, AS_DOUBLE),
    MEMBER(MoteEmitDesc, attributes, AS_VALUES),       END_OF(MoteEmitDesc),
};

MoteResult mote_get_emitter(MoteInstanceId instance, size_t index, MoteEmitterId *emitter) {
    double number = (double)index;
    return CALL(instance, instance, "emitter_at", NUMBER(number), TO(take_id, emitter));
}

MoteResult mote_emit(MoteEmitterId emitter, double count, const MoteEmitDesc *desc) {
    return CALL(emitter, emitter, "emit", NUMBER(count), STRUCT(EMIT, desc));
}
