#include "bindings/c/marshal/call.h"

static const Field SPAWN[] = {
    FIELD(MoteSpawnDesc, name, AS_STRING),
    FIELD(MoteSpawnDesc, node, AS_ID),
    FIELD(MoteSpawnDesc, position, AS_VECTOR),
    FIELD(MoteSpawnDesc, rotation, AS_QUATERNION),
    FIELD(MoteSpawnDesc, scale, AS_VECTOR),
    FIELD(MoteSpawnDesc, params, AS_VALUES),
    FIELD_NAMED("nodes", MoteSpawnDesc, bindings, AS_BINDINGS),
    FIELD(MoteSpawnDesc, seed, AS_UINT32),
    FIELD(MoteSpawnDesc, once, AS_BOOLEAN),
    END_OF(MoteSpawnDesc),
};

static const Field INFO[] = {
    FIELD(MoteInstanceInfo, name, AS_STRING),
    FIELD(MoteInstanceInfo, position, AS_VECTOR),
    FIELD(MoteInstanceInfo, time, AS_DOUBLE),
    FIELD(MoteInstanceInfo, finished, AS_BOOLEAN),
    END_OF(MoteInstanceInfo),
};

MoteResult mote_spawn(MoteWorldId world, const char *effect, const MoteSpawnDesc *desc, MoteInstanceId *instance) {
    return CALL(world, world, "spawn", STRING(effect), RECORD(SPAWN, desc), TO_OPTIONAL(take_id, instance));
}

MoteResult mote_find_instance(MoteWorldId world, const char *name, MoteInstanceId *instance) {
    return CALL(world, world, "find_instance", STRING(name), TO(take_id, instance));
}

MoteResult mote_get_instances(MoteWorldId world, const MoteInstanceId **instances, size_t *count) {
    return CALL(world, world, "instances", TO_MANY(take_list, NULL, instances, count));
}

MoteResult mote_get_instance_info(MoteInstanceId instance, MoteInstanceInfo *info) {
    return CALL(instance, instance, "info", TO_RECORD(INFO, info));
}

MoteResult mote_set_param(MoteInstanceId instance, MoteValue param) {
    return CALL(instance, instance, "set", STRING(param.name), VALUE(param));
}

MoteResult mote_get_param(MoteInstanceId instance, const char *name, MoteValue *param) {
    return CALL(instance, instance, "get", STRING(name), TO(take_value, param));
}

MoteResult mote_set_instance_paused(MoteInstanceId instance, bool paused) {
    return CALL0(instance, instance, paused ? "pause" : "resume");
}
