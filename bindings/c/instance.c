#include "bindings/c/marshal/call.h"

static const StructMember SPAWN[] = {
    MEMBER(MoteSpawnDesc, name, AS_STRING),
    MEMBER(MoteSpawnDesc, node, AS_ID),
    MEMBER(MoteSpawnDesc, position, AS_VECTOR),
    MEMBER(MoteSpawnDesc, rotation, AS_QUATERNION),
    MEMBER(MoteSpawnDesc, scale, AS_VECTOR),
    MEMBER(MoteSpawnDesc, params, AS_VALUES),
    MEMBER_NAMED("nodes", MoteSpawnDesc, bindings, AS_BINDINGS),
    MEMBER(MoteSpawnDesc, seed, AS_UINT32),
    MEMBER(MoteSpawnDesc, once, AS_BOOLEAN),
    MEMBER(MoteSpawnDesc, user_data, AS_POINTER),
    MEMBER(MoteSpawnDesc, group, AS_STRING),
    MEMBER(MoteSpawnDesc, on_node_end, AS_STRING),
    MEMBER(MoteSpawnDesc, tint, AS_COLOR_POINTER),
    END_OF(MoteSpawnDesc),
};

static const StructMember NESTING[] = {
    MEMBER(MoteNestingDesc, delay, AS_DOUBLE),
    MEMBER(MoteNestingDesc, world_space, AS_BOOLEAN),
    MEMBER(MoteNestingDesc, lasting, AS_BOOLEAN),
    END_OF(MoteNestingDesc),
};

static const StructMember INFO[] = {
    MEMBER(MoteInstanceInfo, name, AS_STRING), MEMBER(MoteInstanceInfo, position, AS_VECTOR),
    MEMBER(MoteInstanceInfo, time, AS_DOUBLE), MEMBER(MoteInstanceInfo, finished, AS_BOOLEAN),
    MEMBER(MoteInstanceInfo, owner, AS_ID),    END_OF(MoteInstanceInfo),
};

MoteResult mote_spawn(MoteWorldId world, const char *effect, const MoteSpawnDesc *desc, MoteInstanceId *instance) {
    return CALL(world, world, "spawn", STRING(effect), STRUCT(SPAWN, desc), TO_OPTIONAL(take_id, instance));
}

MoteResult mote_spawn_nested(MoteInstanceId owner, const char *effect, const MoteSpawnDesc *desc,
                             const MoteNestingDesc *nesting, MoteInstanceId *instance) {
    return CALL(instance, owner, "spawn", STRING(effect), STRUCT(SPAWN, desc), STRUCT(NESTING, nesting),
                TO_OPTIONAL(take_id, instance));
}

MoteResult mote_set_instance_user_data(MoteInstanceId instance, void *user_data) {
    return CALL(instance, instance, "set_user_data", POINTER(user_data));
}

MoteResult mote_get_instance_user_data(MoteInstanceId instance, void **user_data) {
    return CALL(instance, instance, "user_data", TO(take_pointer, user_data));
}

MoteResult mote_find_instance(MoteWorldId world, const char *name, MoteInstanceId *instance) {
    return CALL(world, world, "find_instance", STRING(name), TO(take_id, instance));
}

MoteResult mote_find_nested_instance(MoteInstanceId owner, const char *name, MoteInstanceId *instance) {
    return CALL(instance, owner, "effect", STRING(name), TO(take_id, instance));
}

MoteResult mote_get_instances(MoteWorldId world, const MoteInstanceId **instances, size_t *count) {
    return CALL(world, world, "instances", TO_MANY(take_list, NULL, instances, count));
}

MoteResult mote_get_instance_info(MoteInstanceId instance, MoteInstanceInfo *info) {
    return CALL(instance, instance, "info", TO_STRUCT(INFO, info));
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

MoteResult mote_set_instance_tint(MoteInstanceId instance, MoteColor tint) {
    return CALL(instance, instance, "set_tint", LIST(tint));
}
