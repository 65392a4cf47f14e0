#include "bindings/c/marshal/call.h"

static const StructMember NODE_FIELDS[] = {
    MEMBER(MoteNodeDesc, name, AS_STRING),     MEMBER(MoteNodeDesc, parent, AS_ID),
    MEMBER(MoteNodeDesc, position, AS_VECTOR), MEMBER(MoteNodeDesc, rotation, AS_QUATERNION),
    MEMBER(MoteNodeDesc, scale, AS_VECTOR),    END_OF(MoteNodeDesc),
};

MoteResult mote_make_node(MoteWorldId world, const MoteNodeDesc *desc, MoteNodeId *node) {
    return CALL(world, world, "node", STRUCT(NODE_FIELDS, desc), TO_OPTIONAL(take_id, node));
}

MoteResult mote_find_node(MoteWorldId world, const char *name, MoteNodeId *node) {
    return CALL(world, world, "find_node", STRING(name), TO(take_id, node));
}

MoteResult mote_get_node_world_rotation(MoteNodeId node, MoteQuaternion *rotation) {
    return CALL(node, node, "world_rotation", TO(take_quaternion, rotation));
}
