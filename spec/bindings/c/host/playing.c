#include "cases.h"

static const double QUARTER_TURN = 1.5707963267948966;

static MoteInstanceInfo info_of(MoteInstanceId instance) {
    MoteInstanceInfo info;
    OK(mote_get_instance_info(instance, &info));
    return info;
}

/* probe.lua's particles live for a second, and then say where they are. */
static MoteEventInfo last_words(MoteWorldId world, MoteInstanceId probe, const MoteEmitDesc *desc) {
    MoteEmitterId emitter;
    MoteListenerId listener;
    MoteEventInfo event;
    OK(mote_listen(world, "died", NULL, NULL, &listener));
    OK(mote_find_emitter(probe, "probe", &emitter));
    OK(mote_emit(emitter, 1, desc));
    run_frames(world, 65);
    OK(mote_next_event(world, &event));
    OK(mote_cancel_listener(listener));
    return event;
}

static void follows_a_hierarchy_of_nodes(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteNodeId parent, child;
    MoteVector at;
    MoteQuaternion turn = mote_axis_angle((MoteVector){0, 0, 2}, QUARTER_TURN);
    OK(mote_make_node(world, &(MoteNodeDesc){.position = {10, 0, 0}, .rotation = turn}, &parent));
    OK(mote_make_node(world, &(MoteNodeDesc){.parent = parent, .position = {1, 0, 0}}, &child));
    MoteInstanceId probe = spawn(world, "probe.lua", (MoteSpawnDesc){.node = child});
    NEAR(1, last_words(world, probe, NULL).position.y);

    OK(mote_set_node_scale(parent, (MoteVector){3, 3, 3}));
    OK(mote_set_node_rotation(parent, (MoteQuaternion){0, 0, 5, 0}));
    OK(mote_set_node_position(parent, (MoteVector){2e6 + 0.25, 0, 0}));
    OK(mote_get_node_world_position(child, &at));
    NEAR(2e6 - 2.75, at.x);
    MoteQuaternion turned;
    OK(mote_get_node_world_rotation(child, &turned));
    NEAR(1, fabs(turned.z));
    OK(mote_attach_node(child, (MoteNodeId){0}));
    OK(mote_teleport_node(parent, (MoteVector){0, 7, 0}));
    NEAR(2e6 - 2.75, info_of(probe).position.x);

    OK(mote_attach_instance(probe, parent));
    OK(mote_set_instance_position(probe, (MoteVector){0, 1, 0}));
    NEAR(4, info_of(probe).position.y);
    OK(mote_destroy_node(parent));
    OK(mote_teleport_instance(probe, (MoteVector){0, 0, 0}));
    OK(mote_set_instance_scale(probe, (MoteVector){2, 2, 2}));
    OK(mote_set_instance_rotation(probe, turn));
    OK(mote_set_param(probe, mote_vector("offset", 1, 0, 0)));
    NEAR(2, last_words(world, probe, NULL).position.y);
    OK(mote_destroy_world(world));
}

static void sets_and_gets_params(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteInstanceId fx = spawn(world, "steady.lua", (MoteSpawnDesc){.params = MOTE_VALUES(mote_number("rate", 10.5))});
    OK(mote_advance(world, 1));
    EXPECT(count_particles(fx) == 10);
    OK(mote_set_param(fx, mote_number("rate", 100)));
    OK(mote_advance(world, 1));
    EXPECT(count_particles(fx) == 110);

    MoteValue value;
    OK(mote_get_param(fx, "rate", &value));
    EXPECT(value.type == MOTE_TYPE_NUMBER && value.as.number == 100 && strcmp(value.name, "rate") == 0);
    OK(mote_set_param(fx, mote_color("tint", 1, 0.5, 0, 0.25)));
    OK(mote_get_param(fx, "tint", &value));
    EXPECT(value.type == MOTE_TYPE_COLOR && value.as.color.g == 0.5 && value.as.color.a == 0.25);
    OK(mote_set_param(fx, mote_string("tint", "#0000ff")));
    OK(mote_get_param(fx, "tint", &value));
    EXPECT(value.as.color.r == 0 && value.as.color.b == 1);
    OK(mote_get_param(spawn(world, "probe.lua", (MoteSpawnDesc){.params = MOTE_VALUES(mote_vector("offset", 1, 2, 3))}),
                      "offset", &value));
    EXPECT(value.type == MOTE_TYPE_VECTOR && value.as.vector.z == 3);
    OK(mote_destroy_world(world));
}

static void controls_time_and_emitters(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){.max_dt = 0.5});
    MoteInstanceId fx = spawn(world, "steady.lua", (MoteSpawnDesc){0});
    OK(mote_update(world, 60));
    NEAR(0.5, info_of(fx).time);
    OK(mote_set_world_time_scale(world, 2));
    OK(mote_set_instance_time_scale(fx, 3));
    OK(mote_update(world, 0.25));
    NEAR(2, info_of(fx).time);
    OK(mote_set_world_paused(world, true));
    OK(mote_update(world, 0.25));
    OK(mote_set_world_paused(world, false));
    OK(mote_set_instance_paused(fx, true));
    OK(mote_update(world, 0.25));
    OK(mote_set_instance_paused(fx, false));
    NEAR(2, info_of(fx).time);
    OK(mote_set_world_time_scale(world, 1));
    OK(mote_set_instance_time_scale(fx, 1));
    OK(mote_seek_instance(fx, 1.01));
    EXPECT(count_particles(fx) == 20);

    MoteEmitterId emitter, again;
    OK(mote_restart_instance(fx));
    OK(mote_find_emitter(fx, "dots", &emitter));
    OK(mote_get_emitter(fx, 0, &again));
    EXPECT(emitter.bits == again.bits);
    OK(mote_set_emitter_rate(emitter, 101));
    OK(mote_set_world_quality(world, 0.5));
    OK(mote_advance(world, 1));
    OK(mote_set_emitter_active(emitter, false));
    OK(mote_advance(world, 1));
    EXPECT(count_particles(fx) == 50 && !info_of(fx).finished);
    OK(mote_set_emitter_active(emitter, true));
    OK(mote_stop_instance(fx));
    OK(mote_advance(world, 11));
    run_frames(world, 3);
    EXPECT(info_of(fx).finished);
    OK(mote_destroy_world(world));
}

static void pushes_particles(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteInstanceId probe = spawn(world, "probe.lua", (MoteSpawnDesc){0});
    MoteEmitterId emitter;
    OK(mote_get_emitter(probe, 0, &emitter));
    OK(mote_set_world_gravity(world, (MoteVector){0, -9.8, 0}));
    OK(mote_set_world_force(world, (MoteVector){4, 0, 0}));
    OK(mote_set_emitter_force(emitter, (MoteVector){0, 0, 8}));
    MoteVector end = last_words(world, probe, &(MoteEmitDesc){&(MoteVector){0, 10, 0}, .velocity = {1, 0, 0}}).position;
    NEAR(1 + 4 / 2.0 / 2, end.x);
    NEAR(10 - 4.9, end.y);
    NEAR(8 / 2.0 / 2, end.z);
    OK(mote_destroy_world(world));
}

static void adds_forces_and_colliders(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteInstanceId probe = spawn(world, "probe.lua", (MoteSpawnDesc){0});
    MoteForceId gravity;
    MoteColliderId floor;
    MoteNodeId lift;
    OK(mote_add_force(world, &(MoteFixtureDesc){.kind = "gravity"}, &gravity));
    NEAR(-4.9, last_words(world, probe, NULL).position.y);
    OK(mote_set_force(gravity, MOTE_VALUES(mote_vector("acceleration", 0, -20, 0))));
    NEAR(-10, last_words(world, probe, NULL).position.y);

    OK(mote_make_node(world, &(MoteNodeDesc){.position = {0, -1, 0}}, &lift));
    MoteFixtureDesc box = {.kind = "box",
                           .node = lift,
                           .fields = MOTE_VALUES(mote_number("size", 1), mote_boolean("stick", true),
                                                 mote_rotation("rotation", (MoteQuaternion){0, 1, 0, 0}))};
    OK(mote_add_collider(world, &box, &floor));
    NEAR(-0.5, last_words(world, probe, NULL).position.y);
    OK(mote_set_collider(floor, MOTE_VALUES(mote_vector("position", 0, -2, 0))));
    OK(mote_attach_collider(floor, (MoteNodeId){0}));
    OK(mote_teleport_node(lift, (MoteVector){50, 0, 0}));
    NEAR(-2.5, last_words(world, probe, NULL).position.y);
    OK(mote_destroy_collider(floor));
    OK(mote_set_node_rotation(lift, mote_axis_angle((MoteVector){0, 0, 1}, QUARTER_TURN)));
    OK(mote_attach_force(gravity, lift));
    NEAR(10, last_words(world, probe, NULL).position.x);
    OK(mote_destroy_force(gravity));
    NEAR(0, last_words(world, probe, NULL).position.x);
    OK(mote_destroy_world(world));
}

static void binds_nodes_and_attaches_emitters(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteNodeId near, far;
    MoteEmitterId emitter;
    OK(mote_make_node(world, &(MoteNodeDesc){.position = {3, 0, 0}}, &near));
    OK(mote_make_node(world, &(MoteNodeDesc){.position = {9, 0, 0}}, &far));
    MoteInstanceId fx =
        spawn(world, "homing.lua", (MoteSpawnDesc){.bindings = &(MoteNodeBinding){"home", near}, .binding_count = 1});
    NEAR(3, last_words(world, fx, NULL).position.x);
    OK(mote_bind_node(fx, "home", far));
    NEAR(9, last_words(world, fx, NULL).position.x);

    fx = spawn(world, "probe.lua", (MoteSpawnDesc){0});
    OK(mote_get_emitter(fx, 0, &emitter));
    OK(mote_attach_emitter(emitter, near));
    NEAR(3, last_words(world, fx, NULL).position.x);
    OK(mote_destroy_world(world));
}

static void restores_a_save_and_finds_its_objects(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0}), other = logging_world((MoteWorldDesc){0});
    MoteInstanceId old = spawn(world, "steady.lua", (MoteSpawnDesc){.name = "car"}), fx;
    spawn(world, "probe.lua", (MoteSpawnDesc){0});
    OK(mote_add_light(world, &(MoteFixtureDesc){.kind = "point", .name = "car"}, NULL));
    OK(mote_add_force(world, &(MoteFixtureDesc){.kind = "drag", .name = "car"}, NULL));
    OK(mote_add_collider(world, &(MoteFixtureDesc){.kind = "plane", .name = "car"}, NULL));
    OK(mote_make_node(world, &(MoteNodeDesc){.name = "car", .position = {5, 0, 0}}, NULL));
    OK(mote_advance(world, 1.01));
    void *bytes;
    size_t size;
    OK(mote_save(world, &bytes, &size));
    OK(mote_advance(world, 1));
    GIVES(MOTE_ERROR_BAD_SNAPSHOT, mote_restore(world, bytes, size / 2));
    EXPECT(count_particles(old) == 40);
    OK(mote_restore(world, bytes, size));
    OK(mote_restore(other, bytes, size));
    mote_free(bytes);
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_stop_instance(old));
    OK(mote_destroy_world(world));

    MoteNodeId node;
    MoteLightId light;
    MoteForceId force;
    MoteColliderId collider;
    MoteVector at;
    const MoteInstanceId *all;
    OK(mote_find_instance(other, "car", &fx));
    EXPECT(count_particles(fx) == 20 && strcmp(info_of(fx).name, "car") == 0);
    OK(mote_get_instances(other, &all, &size));
    EXPECT(size == 2 && all[0].bits == fx.bits && !info_of(all[1]).name);
    OK(mote_find_node(other, "car", &node));
    OK(mote_get_node_world_position(node, &at));
    NEAR(5, at.x);
    OK(mote_find_light(other, "car", &light));
    OK(mote_set_light(light, MOTE_VALUES(mote_number("range", 2))));
    OK(mote_find_force(other, "car", &force));
    OK(mote_set_force(force, MOTE_VALUES(mote_number("amount", 2))));
    OK(mote_find_collider(other, "car", &collider));
    OK(mote_set_collider(collider, MOTE_VALUES(mote_number("bounce", 1))));
    OK(mote_destroy_world(other));
}

static void reloads_and_lists_errors(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){.watch = true});
    MoteInstanceId fx = spawn(world, "steady.lua", (MoteSpawnDesc){0});
    MoteEmitterId dots;
    const MoteErrorInfo *errors;
    size_t count;
    OK(mote_find_emitter(fx, "dots", &dots));
    write_file("steady.lua", "\n\nreturn = 1");
    run_frames(world, 1);
    OK(mote_get_errors(world, &errors, &count));
    EXPECT(count == 1 && strcmp(errors->file, "steady.lua") == 0 && errors->line == 3 &&
           strstr(errors->message, "near '='"));
    EXPECT(strstr(logged, "0 steady.lua:3: ") == logged);
    OK(mote_set_emitter_rate(dots, 1));

    write_file("steady.lua", "return require('mote').effect { emitters = { { name = 'other' } } }");
    OK(mote_reload(world, &count));
    EXPECT(count == 1 && strstr(logged, "\n2 steady.lua\n"));
    OK(mote_get_errors(world, &errors, &count));
    EXPECT(count == 0);
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_set_emitter_rate(dots, 1));
    OK(mote_destroy_world(world));
}

static void counts_in_several_worlds_at_once(void) {
    MoteWorldId open = logging_world((MoteWorldDesc){0}), capped = logging_world((MoteWorldDesc){.max_particles = 5});
    MoteWorldStats stats;
    OK(mote_preload(open, "steady.lua"));
    OK(mote_get_stats(open, &stats));
    uint64_t compiles = stats.shader_compiles;
    spawn(open, "steady.lua", (MoteSpawnDesc){0});
    spawn(capped, "steady.lua", (MoteSpawnDesc){0});
    OK(mote_advance(capped, 1.01));
    OK(mote_sync(capped));
    OK(mote_get_stats(capped, &stats));
    EXPECT(stats.particles == 5 && stats.dropped == 15);
    OK(mote_destroy_world(capped));
    OK(mote_advance(open, 1.01));
    OK(mote_sync(open));
    OK(mote_get_stats(open, &stats));
    EXPECT(stats.particles == 20 && stats.instances == 1 && stats.gpu_bytes > 0);
    EXPECT(compiles > 0 && stats.shader_compiles == compiles);
    OK(mote_destroy_world(open));
}

/* given.lua's particles stand at their size, their green and their attribute. */
static void gives_data_to_an_emit(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteInstanceId probe = spawn(world, "given.lua", (MoteSpawnDesc){0});
    MoteEmitDesc desc = {
        .color = &(MoteColor){0, 0.5, 0, 1}, .size = 3, .attributes = MOTE_VALUES(mote_number("worth", 7))};
    MoteVector at = last_words(world, probe, &desc).position;
    NEAR(3, at.x);
    NEAR(0.5, at.y);
    NEAR(7, at.z);
    OK(mote_destroy_world(world));
}

static void finds_a_nested_effect_and_its_light(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteInstanceId room = spawn(world, "room.lua", (MoteSpawnDesc){.position = {5, 0, 0}});
    MoteInstanceId lamp;
    GIVES(MOTE_ERROR_NOT_FOUND, mote_find_nested_instance(room, "candle", &lamp));
    OK(mote_find_nested_instance(room, "lamp", &lamp));
    EXPECT(info_of(lamp).owner.bits == room.bits && info_of(room).owner.bits == 0);
    EXPECT(strcmp(info_of(lamp).name, "lamp") == 0);

    const MoteParticleLightInfo *lights;
    size_t count;
    run_frames(world, 3);
    OK(mote_get_particle_lights(world, &lights, &count));
    EXPECT(count == 1);
    NEAR(5, lights[0].position.x);
    NEAR(2, lights[0].position.y);
    NEAR(1, lights[0].color.r - lights[0].color.g);
    NEAR(3, lights[0].intensity);
    NEAR(4, lights[0].range);
    OK(mote_destroy_world(world));
}

const Case playing_cases[] = {
    CASE(finds_a_nested_effect_and_its_light),
    CASE(gives_data_to_an_emit),
    CASE(follows_a_hierarchy_of_nodes),
    CASE(sets_and_gets_params),
    CASE(controls_time_and_emitters),
    CASE(pushes_particles),
    CASE(adds_forces_and_colliders),
    CASE(binds_nodes_and_attaches_emitters),
    CASE(restores_a_save_and_finds_its_objects),
    CASE(reloads_and_lists_errors),
    CASE(counts_in_several_worlds_at_once),
    {0},
};
