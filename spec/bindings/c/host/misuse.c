#include "cases.h"

typedef struct Ids {
    MoteWorldId world;
    MoteNodeId node;
    MoteInstanceId instance;
    MoteEmitterId emitter;
    MoteForceId force;
    MoteColliderId collider;
    MoteLightId light;
    MoteListenerId listener;
    MoteTargetId target;
} Ids;

static Ids one_of_each(MoteWorldId world) {
    Ids ids = {.world = world, .instance = spawn(world, "steady.lua", (MoteSpawnDesc){0})};
    OK(mote_make_node(world, NULL, &ids.node));
    OK(mote_get_emitter(ids.instance, 0, &ids.emitter));
    OK(mote_add_force(world, &(MoteFixtureDesc){.kind = "drag"}, &ids.force));
    OK(mote_add_collider(world, &(MoteFixtureDesc){.kind = "plane"}, &ids.collider));
    OK(mote_add_light(world, &(MoteFixtureDesc){.kind = "point"}, &ids.light));
    OK(mote_listen(world, "died", NULL, NULL, &ids.listener));
    OK(mote_make_target(world, &(MoteTargetDesc){.width = 2, .height = 2}, &ids.target));
    return ids;
}

static void end_each(MoteResult expected, Ids ids) {
    GIVES(expected, mote_emit(ids.emitter, 1, NULL));
    GIVES(expected, mote_set_node_position(ids.node, (MoteVector){1, 2, 3}));
    GIVES(expected, mote_set_param(ids.instance, mote_number("rate", 1)));
    GIVES(expected, mote_destroy_node(ids.node));
    GIVES(expected, mote_destroy_instance(ids.instance));
    GIVES(expected, mote_destroy_force(ids.force));
    GIVES(expected, mote_destroy_collider(ids.collider));
    GIVES(expected, mote_destroy_light(ids.light));
    GIVES(expected, mote_cancel_listener(ids.listener));
    GIVES(expected, mote_destroy_target(ids.target));
}

static void names_null_and_stale_handles(void) {
    end_each(MOTE_ERROR_NULL_HANDLE, (Ids){0});
    SAID("mote_destroy_target: the target's id is null");
    GIVES(MOTE_ERROR_NULL_HANDLE, mote_destroy_world((MoteWorldId){0}));
    EXPECT(strcmp(mote_result_name(MOTE_ERROR_NULL_HANDLE), "MOTE_ERROR_NULL_HANDLE") == 0);
    EXPECT(strcmp(mote_result_name((MoteResult)-1), "not a MoteResult") == 0);

    MoteWorldId world = logging_world((MoteWorldDesc){0});
    Ids first = one_of_each(world);
    end_each(MOTE_SUCCESS, first);
    Ids second = one_of_each(world);
    end_each(MOTE_ERROR_STALE_HANDLE, first);
    SAID("this target has been destroyed");
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_attach_instance(second.instance, first.node));
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_draw(world, NULL, &(MoteSurfaceDesc){.target = first.target}));
    end_each(MOTE_SUCCESS, second);

    Ids orphans = one_of_each(world);
    OK(mote_destroy_world(world));
    MoteWorldId successor = logging_world((MoteWorldDesc){0});
    Ids living = one_of_each(successor);
    end_each(MOTE_ERROR_STALE_HANDLE, orphans);
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_attach_light(living.light, orphans.node));
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_update(world, 0.1));
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_destroy_world(world));
    end_each(MOTE_SUCCESS, living);
    OK(mote_destroy_world(successor));
}

static void refuses_ids_of_another_kind_or_world(void) {
    Ids ours = one_of_each(logging_world((MoteWorldDesc){0})), theirs = one_of_each(logging_world((MoteWorldDesc){0}));
    GIVES(MOTE_ERROR_WRONG_WORLD, mote_attach_instance(ours.instance, theirs.node));
    GIVES(MOTE_ERROR_WRONG_WORLD, mote_make_node(ours.world, &(MoteNodeDesc){.parent = theirs.node}, NULL));
    for (size_t shift = 1; shift < sizeof(Ids) / sizeof(uint64_t); shift++) {
        Ids twice[] = {ours, ours}, mixed;
        memcpy(&mixed, (char *)twice + shift * sizeof(uint64_t), sizeof mixed);
        end_each(MOTE_ERROR_STALE_HANDLE, mixed);
        GIVES(MOTE_ERROR_STALE_HANDLE, mote_update(mixed.world, 0));
        GIVES(MOTE_ERROR_STALE_HANDLE, mote_destroy_world(mixed.world));
    }
    end_each(MOTE_SUCCESS, ours);
    OK(mote_destroy_world(ours.world));
    OK(mote_destroy_world(theirs.world));
}

static void outlives_an_instance_that_ends_by_itself(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteInstanceId fx = spawn(world, "probe.lua", (MoteSpawnDesc){.once = true});
    MoteInstanceInfo info = {.time = 1};
    run_frames(world, 5);
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_get_instance_info(fx, &info));
    EXPECT(info.time == 0);
    OK(mote_destroy_world(world));
}

static void names_each_bad_argument(void) {
    Ids ids = one_of_each(logging_world((MoteWorldDesc){0}));
    MoteWorldId world = ids.world, unmade = world;
    MoteInstanceId fx = ids.instance;
    uint8_t pixels[15];
    size_t count;
    GIVES(MOTE_ERROR_NULL_POINTER, mote_make_world(NULL, NULL));
    GIVES(MOTE_ERROR_NULL_POINTER, mote_make_world(&(MoteWorldDesc){.files.stat = reader_under("").stat}, &unmade));
    GIVES(MOTE_ERROR_NULL_POINTER, mote_spawn(world, NULL, NULL, NULL));
    SAID("mote_spawn: effect is null");
    GIVES(MOTE_ERROR_NULL_POINTER, mote_get_errors(world, NULL, &count));
    GIVES(MOTE_ERROR_NULL_POINTER, mote_set_force(ids.force, (MoteValues){.count = 1}));
    GIVES(MOTE_ERROR_NULL_POINTER, mote_set_param(ids.instance, mote_string("tint", NULL)));
    GIVES(MOTE_ERROR_NULL_POINTER, mote_read_target(ids.target, NULL, NULL, 16));
    GIVES(MOTE_ERROR_NULL_POINTER, mote_spawn(world, "steady.lua", &(MoteSpawnDesc){.binding_count = 1}, NULL));

    GIVES(MOTE_ERROR_UNKNOWN_FIELD, mote_make_world(&(MoteWorldDesc){.reserved[12] = 1}, &unmade));
    EXPECT(unmade.bits == 0);
    GIVES(MOTE_ERROR_UNKNOWN_FIELD, mote_spawn(world, "steady.lua", &(MoteSpawnDesc){.reserved[0] = 1}, NULL));
    SAID("MoteSpawnDesc");

    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_make_world(&(MoteWorldDesc){.max_dt = -1}, &unmade));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_update(world, NAN));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_node_position(ids.node, (MoteVector){0, NAN, 0}));
    SAID("NaN");
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_teleport_node(ids.node, (MoteVector){2e9, 0, 0}));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_node_rotation(ids.node, (MoteQuaternion){0}));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_attach_node(ids.node, ids.node));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_param(fx, mote_number("rate", INFINITY)));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_param(fx, mote_vector("rate", 1, 2, 3)));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_param(fx, (MoteValue){.name = "rate"}));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_add_force(world, &(MoteFixtureDesc){.kind = "vortx"}, NULL));
    SAID("did you mean \"vortex\"");
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_add_collider(world, NULL, NULL));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_collider(ids.collider, MOTE_VALUES(mote_number("bounse", 1))));
    SAID("did you mean \"bounce\"");
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_read_target(ids.target, NULL, pixels, sizeof pixels));
    SAID("16 bytes");
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_draw(world, NULL, &(MoteSurfaceDesc){.target = ids.target, .framebuffer = 1}));
    MoteValue loop = mote_table("loop", (MoteValues){&loop, 1});
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_force(ids.force, loop.as.table));
    SAID("16 deep");

    GIVES(MOTE_ERROR_NOT_FOUND, mote_set_param(fx, mote_number("rat", 1)));
    SAID("did you mean \"rate\"");
    GIVES(MOTE_ERROR_NOT_FOUND, mote_find_emitter(fx, "%s", &ids.emitter));
    GIVES(MOTE_ERROR_NOT_FOUND, mote_get_emitter(fx, SIZE_MAX, &ids.emitter));
    GIVES(MOTE_ERROR_NOT_FOUND, mote_find_node(world, "car", &ids.node));
    GIVES(MOTE_ERROR_WRITE_FAILED, mote_save_target(ids.target, NULL, "no/such/folder.png"));
    GIVES(MOTE_ERROR_LOAD_FAILED, mote_spawn(world, "missing.lua", NULL, &fx));
    EXPECT(fx.bits == 0);
    write_file("broken.lua", "return require('mote').effect { emitters = { {\nlifetme = 1 } } }");
    GIVES(MOTE_ERROR_LOAD_FAILED, mote_preload(world, "broken.lua"));
    SAID("broken.lua:2: ");
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_spawn(world, "steady.lua", &(MoteSpawnDesc){.position.x = NAN}, NULL));
    OK(mote_destroy_world(world));
}

const Case misuse_cases[] = {
    CASE(names_null_and_stale_handles),
    CASE(refuses_ids_of_another_kind_or_world),
    CASE(outlives_an_instance_that_ends_by_itself),
    CASE(names_each_bad_argument),
    {0},
};
