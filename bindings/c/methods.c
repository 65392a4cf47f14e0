/* Made by `./dev generate`, from runtime/api/ and mote.h. */
/* clang-format off */
#include "bindings/c/marshal/call.h"

MoteResult mote_get_loading_count(MoteWorldId world, size_t *count) {
    return CALL(world, world, "loading", TO(take_size, count));
}

MoteResult mote_update(MoteWorldId world, double dt) {
    return CALL(world, world, "update", NUMBER(dt));
}

MoteResult mote_advance(MoteWorldId world, double seconds) {
    return CALL(world, world, "advance", NUMBER(seconds));
}

MoteResult mote_set_world_force(MoteWorldId world, MoteVector force) {
    return CALL(world, world, "set_force", LIST(force));
}

MoteResult mote_set_world_gravity(MoteWorldId world, MoteVector gravity) {
    return CALL(world, world, "set_gravity", LIST(gravity));
}

MoteResult mote_set_world_time_scale(MoteWorldId world, double scale) {
    return CALL(world, world, "set_time_scale", NUMBER(scale));
}

MoteResult mote_set_world_quality(MoteWorldId world, double quality) {
    return CALL(world, world, "set_quality", NUMBER(quality));
}

MoteResult mote_mount(MoteWorldId world, const char *name, const char *folder) {
    return CALL(world, world, "mount", STRING(name), STRING(folder));
}

MoteResult mote_load_mod(MoteWorldId world, const char *name) {
    return CALL(world, world, "load_mod", STRING(name));
}

MoteResult mote_unload_mod(MoteWorldId world, const char *name) {
    return CALL(world, world, "unload_mod", STRING(name));
}

MoteResult mote_signal(MoteWorldId world, const char *name, MoteValues data) {
    return CALL(world, world, "signal", STRING(name), VALUES(data));
}

MoteResult mote_sync(MoteWorldId world) {
    return CALL0(world, world, "sync");
}

MoteResult mote_set_instance_position(MoteInstanceId instance, MoteVector position) {
    return CALL(instance, instance, "set_position", LIST(position));
}

MoteResult mote_set_instance_rotation(MoteInstanceId instance, MoteQuaternion rotation) {
    return CALL(instance, instance, "set_rotation", LIST(rotation));
}

MoteResult mote_set_instance_scale(MoteInstanceId instance, MoteVector scale) {
    return CALL(instance, instance, "set_scale", LIST(scale));
}

MoteResult mote_teleport_instance(MoteInstanceId instance, MoteVector position) {
    return CALL(instance, instance, "teleport", LIST(position));
}

MoteResult mote_find_emitter(MoteInstanceId instance, const char *name, MoteEmitterId *emitter) {
    return CALL(instance, instance, "emitter", STRING(name), TO(take_id, emitter));
}

MoteResult mote_attach_instance(MoteInstanceId instance, MoteNodeId node) {
    return CALL(instance, instance, "attach", NODE(node));
}

MoteResult mote_bind_node(MoteInstanceId instance, const char *name, MoteNodeId node) {
    return CALL(instance, instance, "bind", STRING(name), NODE(node));
}

MoteResult mote_set_instance_visible(MoteInstanceId instance, bool visible) {
    return CALL(instance, instance, "set_visible", BOOLEAN(visible));
}

MoteResult mote_set_instance_time_scale(MoteInstanceId instance, double scale) {
    return CALL(instance, instance, "set_time_scale", NUMBER(scale));
}

MoteResult mote_stop_instance(MoteInstanceId instance) {
    return CALL0(instance, instance, "stop");
}

MoteResult mote_restart_instance(MoteInstanceId instance) {
    return CALL0(instance, instance, "restart");
}

MoteResult mote_seek_instance(MoteInstanceId instance, double time) {
    return CALL(instance, instance, "seek", NUMBER(time));
}

MoteResult mote_destroy_instance(MoteInstanceId instance) {
    return CALL0(instance, instance, "destroy");
}

MoteResult mote_set_emitter_active(MoteEmitterId emitter, bool active) {
    return CALL(emitter, emitter, "set_active", BOOLEAN(active));
}

MoteResult mote_set_emitter_rate(MoteEmitterId emitter, double rate) {
    return CALL(emitter, emitter, "set_rate", NUMBER(rate));
}

MoteResult mote_set_emitter_force(MoteEmitterId emitter, MoteVector force) {
    return CALL(emitter, emitter, "set_force", LIST(force));
}

MoteResult mote_attach_emitter(MoteEmitterId emitter, MoteNodeId node) {
    return CALL(emitter, emitter, "attach", NODE(node));
}

MoteResult mote_count_particles(MoteEmitterId emitter, size_t *count) {
    return CALL(emitter, emitter, "count", TO(take_size, count));
}

MoteResult mote_set_node_position(MoteNodeId node, MoteVector position) {
    return CALL(node, node, "set_position", LIST(position));
}

MoteResult mote_set_node_rotation(MoteNodeId node, MoteQuaternion rotation) {
    return CALL(node, node, "set_rotation", LIST(rotation));
}

MoteResult mote_set_node_scale(MoteNodeId node, MoteVector scale) {
    return CALL(node, node, "set_scale", LIST(scale));
}

MoteResult mote_teleport_node(MoteNodeId node, MoteVector position) {
    return CALL(node, node, "teleport", LIST(position));
}

MoteResult mote_attach_node(MoteNodeId node, MoteNodeId parent) {
    return CALL(node, node, "set_parent", NODE(parent));
}

MoteResult mote_get_node_world_position(MoteNodeId node, MoteVector *position) {
    return CALL(node, node, "world_position", TO(take_vector, position));
}

MoteResult mote_destroy_node(MoteNodeId node) {
    return CALL0(node, node, "destroy");
}

MoteResult mote_set_light(MoteLightId light, MoteValues fields) {
    return CALL(light, light, "set", VALUES(fields));
}

MoteResult mote_attach_light(MoteLightId light, MoteNodeId node) {
    return CALL(light, light, "attach", NODE(node));
}

MoteResult mote_set_light_visible(MoteLightId light, bool visible) {
    return CALL(light, light, "set_visible", BOOLEAN(visible));
}

MoteResult mote_destroy_light(MoteLightId light) {
    return CALL0(light, light, "destroy");
}

MoteResult mote_set_force(MoteForceId force, MoteValues fields) {
    return CALL(force, force, "set", VALUES(fields));
}

MoteResult mote_set_collider(MoteColliderId collider, MoteValues fields) {
    return CALL(collider, collider, "set", VALUES(fields));
}

MoteResult mote_attach_force(MoteForceId force, MoteNodeId node) {
    return CALL(force, force, "attach", NODE(node));
}

MoteResult mote_attach_collider(MoteColliderId collider, MoteNodeId node) {
    return CALL(collider, collider, "attach", NODE(node));
}

MoteResult mote_destroy_force(MoteForceId force) {
    return CALL0(force, force, "destroy");
}

MoteResult mote_destroy_collider(MoteColliderId collider) {
    return CALL0(collider, collider, "destroy");
}

MoteResult mote_cancel_listener(MoteListenerId listener) {
    return CALL0(listener, listener, "cancel");
}

MoteResult mote_clear_target(MoteTargetId target, MoteColor color) {
    return CALL(target, target, "clear", LIST(color));
}

MoteResult mote_destroy_target(MoteTargetId target) {
    return CALL0(target, target, "destroy");
}
