/* A world's forces, colliders and lights. */
#include "bindings/c/marshal/call.h"

static const StructMember FIXTURE[] = {
    MEMBER(MoteFixtureDesc, kind, AS_STRING),
    MEMBER(MoteFixtureDesc, fields, AS_VALUES),
    MEMBER(MoteFixtureDesc, name, AS_STRING),
    MEMBER(MoteFixtureDesc, node, AS_ID),
    END_OF(MoteFixtureDesc),
};

static const StructMember PARTICLE_LIGHT[] = {
    MEMBER(MoteParticleLightInfo, position, AS_VECTOR),
    MEMBER(MoteParticleLightInfo, color, AS_COLOR),
    MEMBER(MoteParticleLightInfo, intensity, AS_DOUBLE),
    MEMBER(MoteParticleLightInfo, range, AS_DOUBLE),
    END_OF(MoteParticleLightInfo),
};

MoteResult mote_add_force(MoteWorldId world, const MoteFixtureDesc *desc, MoteForceId *force) {
    return CALL(world, world, "add_force", STRUCT(FIXTURE, desc), TO_OPTIONAL(take_id, force));
}

MoteResult mote_find_force(MoteWorldId world, const char *name, MoteForceId *force) {
    return CALL(world, world, "find_force", STRING(name), TO(take_id, force));
}

MoteResult mote_add_collider(MoteWorldId world, const MoteFixtureDesc *desc, MoteColliderId *collider) {
    return CALL(world, world, "add_collider", STRUCT(FIXTURE, desc), TO_OPTIONAL(take_id, collider));
}

MoteResult mote_find_collider(MoteWorldId world, const char *name, MoteColliderId *collider) {
    return CALL(world, world, "find_collider", STRING(name), TO(take_id, collider));
}

MoteResult mote_add_light(MoteWorldId world, const MoteFixtureDesc *desc, MoteLightId *light) {
    return CALL(world, world, "add_light", STRUCT(FIXTURE, desc), TO_OPTIONAL(take_id, light));
}

MoteResult mote_find_light(MoteWorldId world, const char *name, MoteLightId *light) {
    return CALL(world, world, "find_light", STRING(name), TO(take_id, light));
}

MoteResult mote_get_particle_lights(MoteWorldId world, const MoteParticleLightInfo **lights, size_t *count) {
    return CALL(world, world, "particle_lights", TO_MANY(take_list, PARTICLE_LIGHT, lights, count));
}
