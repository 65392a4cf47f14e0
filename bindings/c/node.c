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
