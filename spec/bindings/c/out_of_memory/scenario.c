#include "scenario.h"

#include <mote.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 8 };

static Outcome outcome;

static void note_error(const char *text, bool is_of_memory) {
    if (outcome.failures + outcome.logged > 0) return;
    outcome.is_misnamed = !is_of_memory || !strstr(text, "memory");
    if (outcome.is_misnamed) (void)fprintf(stderr, "%s\n", text);
}

static void note(MoteResult result) {
    if (result != MOTE_SUCCESS) note_error(mote_last_error(), result == MOTE_ERROR_OUT_OF_MEMORY);
    outcome.failures += result != MOTE_SUCCESS;
    if (result != MOTE_SUCCESS && getenv("MOTE_VERBOSE"))
        printf("%s: %s\n", mote_result_name(result), mote_last_error());
}

static void log_line(void *user, MoteLogLevel level, const char *text) {
    (void)user;
    if (level == MOTE_LOG_ERROR) note_error(text, true);
    outcome.logged += level == MOTE_LOG_ERROR;
    outcome.reloads += level == MOTE_LOG_RELOAD;
    if (getenv("MOTE_VERBOSE")) puts(text);
}

static void hear(void *user, const MoteEventInfo *event) {
    (void)user;
    outcome.events += event->kind == MOTE_EVENT_PARTICLE;
    outcome.messages += event->kind == MOTE_EVENT_MESSAGE;
}

static void set_tuning(const char *text) {
    FILE *file = fopen("base/tuning.lua", "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0) abort();
}

static void run_frames(MoteWorldId world, int frames) {
    while (frames-- > 0) note(mote_update(world, 1.0 / 30));
}

static void populate(MoteWorldId world) {
    MoteNodeId node;
    MoteInstanceId fx;
    MoteEmitterId emitter;
    note(mote_listen(world, "popped", hear, NULL, NULL));
    note(mote_make_node(world, &(MoteNodeDesc){.name = "car"}, &node));
    note(mote_add_collider(world, &(MoteFixtureDesc){.kind = "plane", .node = node}, NULL));
    note(mote_add_light(world, &(MoteFixtureDesc){.kind = "point"}, NULL));
    MoteSpawnDesc desc = {.name = "fx", .node = node, .params = MOTE_VALUES(mote_number("size", 2))};
    note(mote_spawn(world, "base:popper", &desc, &fx));
    note(mote_find_emitter(fx, "shells", &emitter));
    note(mote_attach_emitter(emitter, node));
    note(mote_emit(emitter, 3, NULL));
    note(mote_set_node_position(node, (MoteVector){0, -0.1, 0}));
}

static void save_and_restore(MoteWorldId world) {
    void *bytes;
    size_t size;
    MoteInstanceId fx;
    note(mote_save(world, &bytes, &size));
    note(mote_restore(world, bytes, size));
    mote_free(bytes);
    note(mote_find_instance(world, "fx", &fx));
    note(mote_set_param(fx, mote_number("size", 3)));
}

static void draw(MoteWorldId world) {
    MoteTargetId target;
    uint8_t pixels[SIDE * SIDE][4] = {0};
    note(mote_make_target(world, &(MoteTargetDesc){.width = SIDE, .height = SIDE}, &target));
    note(mote_draw(world, NULL, &(MoteSurfaceDesc){.target = target}));
    note(mote_read_target(target, NULL, pixels[0], sizeof pixels));
    note(mote_save_target(target, &(MotePictureDesc){.bloom = 0.5}, "picture.png"));
    for (int i = 0; i < SIDE * SIDE; i++) outcome.lit_pixels += pixels[i][0] > 0;
}

static void play_life(MoteWorldId world) {
    set_tuning("return 2");
    note(mote_mount(world, "base", "base"));
    note(mote_listen(world, "scored", hear, NULL, NULL));
    note(mote_load_mods(world, "mods", &(MoteModBudget){.time = 10, .load_time = 10}));
    populate(world);
    note(mote_signal(world, "lap", MOTE_VALUES(mote_number("number", 1), mote_vector("at", 1, 2, 3))));
    run_frames(world, 2);
    set_tuning("return 3.5");
    note(mote_reload(world, NULL));
    run_frames(world, 1);
    save_and_restore(world);
    run_frames(world, 2);
    note(mote_unload_mod(world, "tint"));
    draw(world);
}

static void play_looks(MoteWorldId world) {
    MoteInstanceId fx;
    MoteEmitterId stateless;
    note(mote_spawn(world, "base/looks.lua", &(MoteSpawnDesc){.name = "fx"}, &fx));
    note(mote_get_emitter(fx, 0, &stateless));
    note(mote_emit(stateless, 1, NULL));
    run_frames(world, 2);
    note(mote_teleport_instance(fx, (MoteVector){0, 0, -40}));
    run_frames(world, 1);
    save_and_restore(world);
    draw(world);
}

static void play_bake(MoteWorldId world) {
    MoteValues fields = MOTE_VALUES(mote_string("file", "base/triangle.obj"));
    note(mote_add_collider(world, &(MoteFixtureDesc){.kind = "mesh", .fields = fields}, NULL));

    MoteMeshDesc skinned = {.positions = (const float[9]){0, 0, 0, 1, 0, 0, 0, 1, 0},
                            .vertex_count = 3,
                            .triangles = (const uint32_t[3]){0, 1, 2},
                            .triangle_count = 1,
                            .joints = (const uint16_t[12]){0},
                            .weights = (const float[12]){1, 0, 0, 0, 1, 0, 0, 0, 1}};
    note(mote_make_mesh(world, &skinned, &(MoteMeshId){0}));
}

Outcome play_scenario(const char *name, void *lua_state) {
    MoteWorldId world;
    outcome = (Outcome){0};
    note(mote_make_world(&(MoteWorldDesc){.log = log_line, .lua_state = lua_state}, &world));
    (strcmp(name, "life") == 0 ? play_life : strcmp(name, "looks") == 0 ? play_looks : play_bake)(world);
    note(mote_destroy_world(world));
    return outcome;
}
