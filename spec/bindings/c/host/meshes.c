/* Meshes from the host's memory. */
#include "cases.h"

static const float CORNERS[] = {0, 0, 0, 0, 1, 0, 0, 0, 1};
static const uint32_t TRIANGLE[] = {0, 1, 2};
static const uint16_t JOINTS[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
static const float WEIGHTS[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};

/* A triangle at x = 0, which bone 1 moves. */
static const MoteMeshDesc SKINNED = {.positions = CORNERS,
                                     .vertex_count = 3,
                                     .triangles = TRIANGLE,
                                     .triangle_count = 1,
                                     .joints = JOINTS,
                                     .weights = WEIGHTS};

static MoteResult move_to(MoteMeshId mesh, float x) {
    float bones[2][16] = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}, {[0] = 1, [5] = 1, [10] = 1, [12] = x, [15] = 1}};
    return mote_set_mesh_bones(mesh, bones[0], 2);
}

/* Gives where one new particle dies. */
static MoteVector probe(MoteWorldId world, MoteInstanceId instance, const MoteEmitDesc *desc) {
    MoteEmitterId emitter;
    MoteEventInfo event;
    run_frames(world, 1);
    OK(mote_get_emitter(instance, 0, &emitter));
    OK(mote_emit(emitter, 1, desc));
    run_frames(world, 65);
    OK(mote_next_event(world, &event));
    return event.position;
}

static void gives_births_on_a_skinned_mesh(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteInstanceId dust = spawn(world, "dust.lua", (MoteSpawnDesc){.name = "dust"});
    MoteMeshId mesh;
    OK(mote_listen(world, "died", NULL, NULL, NULL));
    OK(mote_make_mesh(world, &SKINNED, &mesh));
    OK(mote_bind_mesh(dust, "body", mesh));
    OK(move_to(mesh, 5));
    NEAR(5, probe(world, dust, NULL).x);

    void *bytes;
    size_t size;
    OK(mote_save(world, &bytes, &size));
    OK(mote_restore(world, bytes, size));
    mote_free(bytes);
    OK(mote_find_instance(world, "dust", &dust));
    OK(move_to(mesh, 7));
    OK(mote_destroy_mesh(mesh));
    GIVES(MOTE_ERROR_STALE_HANDLE, move_to(mesh, 9));
    NEAR(7, probe(world, dust, NULL).x);
    OK(mote_bind_mesh(dust, "body", (MoteMeshId){0}));
    OK(mote_destroy_world(world));
}

static void makes_a_collider_of_a_built_in_mesh(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteMeshId box, equal;
    OK(mote_listen(world, "died", NULL, NULL, NULL));
    OK(mote_make_built_in_mesh(world, "box", (MoteValues){0}, &box));
    OK(mote_make_built_in_mesh(world, "box", (MoteValues){0}, &equal));
    OK(mote_destroy_mesh(equal));
    MoteValues fields = MOTE_VALUES(mote_mesh("mesh", box), mote_number("scale", 2), mote_number("bounce", 0));
    OK(mote_add_collider(world, &(MoteFixtureDesc){.kind = "mesh", .fields = fields}, NULL));
    MoteEmitDesc thrown = {.position = &(MoteVector){0, 2, 0}, .velocity = {0, -3, 0}};
    EXPECT(fabs(probe(world, spawn(world, "probe.lua", (MoteSpawnDesc){0}), &thrown).y - 1) < 0.03);
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_make_built_in_mesh(world, "bx", (MoteValues){0}, &box));
    SAID("did you mean \"box\"");
    OK(mote_destroy_world(world));
}

static void refuses_bad_meshes(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteMeshId mesh;
    MoteMeshDesc desc = SKINNED;
    desc.triangles = (const uint32_t[]){0, 1, 3};
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_make_mesh(world, &desc, &mesh));
    SAID("triangles[0] names vertex 3, but there are 3 positions, which count from 0");
    desc.triangle_count = SIZE_MAX;
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_make_mesh(world, &desc, &mesh));
    SAID("2 million triangles");
    desc.positions = NULL;
    GIVES(MOTE_ERROR_NULL_POINTER, mote_make_mesh(world, &desc, &mesh));
    desc.reserved[0] = 1;
    GIVES(MOTE_ERROR_UNKNOWN_FIELD, mote_make_mesh(world, &desc, &mesh));
    GIVES(MOTE_ERROR_NULL_POINTER, mote_make_mesh(world, NULL, &mesh));

    OK(mote_make_mesh(world, &SKINNED, &mesh));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_mesh_bones(mesh, (const float[16]){0}, 1));
    SAID("name bone 1, but the count of matrices is 1");
    GIVES(MOTE_ERROR_BAD_ARGUMENT, move_to(mesh, NAN));
    SAID("matrices[1] has a NaN");
    GIVES(MOTE_ERROR_NULL_POINTER, mote_set_mesh_bones(mesh, NULL, 2));
    GIVES(MOTE_ERROR_NOT_FOUND, mote_bind_mesh(spawn(world, "dust.lua", (MoteSpawnDesc){0}), "soul", mesh));
    MoteWorldId other = logging_world((MoteWorldDesc){0});
    GIVES(MOTE_ERROR_WRONG_WORLD, mote_bind_mesh(spawn(other, "dust.lua", (MoteSpawnDesc){0}), "body", mesh));
    OK(mote_destroy_world(other));
    OK(mote_destroy_world(world));
}

const Case mesh_cases[] = {
    CASE(gives_births_on_a_skinned_mesh),
    CASE(makes_a_collider_of_a_built_in_mesh),
    CASE(refuses_bad_meshes),
    {0},
};
