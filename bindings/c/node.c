#include "bindings/c/marshal/call.h"

static const Field NODE_FIELDS[] = {
    FIELD(MoteNodeDesc, name, AS_STRING),     FIELD(MoteNodeDesc, parent, AS_ID),
    FIELD(MoteNodeDesc, position, AS_VECTOR), FIELD(MoteNodeDesc, rotation, AS_QUATERNION),
    FIELD(MoteNodeDesc, scale, AS_VECTOR),    END_OF(MoteNodeDesc),
};

MoteResult mote_make_node(MoteWorldId world, const MoteNodeDesc *desc, MoteNodeId *node) {
    return CALL(world, world, "node", RECORD(NODE_FIELDS, desc), TO_OPTIONAL(take_id, node));
}

MoteResult mote_find_node(MoteWorldId world, const char *name, MoteNodeId *node) {
    return CALL(world, world, "find_node", STRING(name), TO(take_id, node));
}

MoteResult mote_destroy_node(MoteNodeId node) { return CALL0(node, node, "destroy"); }

MoteResult mote_set_node_position(MoteNodeId node, MoteVector position) {
    return CALL(node, node, "set_position", NUMBERS(position));
}

MoteResult mote_set_node_rotation(MoteNodeId node, MoteQuaternion rotation) {
    return CALL(node, node, "set_rotation", NUMBERS(rotation));
}

MoteResult mote_set_node_scale(MoteNodeId node, MoteVector scale) {
    return CALL(node, node, "set_scale", NUMBERS(scale));
}

MoteResult mote_teleport_node(MoteNodeId node, MoteVector position) {
    return CALL(node, node, "teleport", NUMBERS(position));
}

MoteResult mote_get_node_world_position(MoteNodeId node, MoteVector *position) {
    return CALL(node, node, "world_position", TO(take_vector, position));
}

MoteResult mote_attach_node(MoteNodeId node, MoteNodeId parent) { return CALL(node, node, "set_parent", NODE(parent)); }
