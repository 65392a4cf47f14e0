/* Groups, tints, fog, the game's textures, and levels. */
#include <stdlib.h>
#include <unistd.h>

#include "cases.h"
#include "spec/support/game_gl.h"

enum { SIDE = 8 };
typedef struct Pixel {
    uint8_t r, g, b, a;
} Pixel;

#define IS(pixel, red, green, blue) \
    EXPECT(abs((pixel).r - (red)) <= 1 && abs((pixel).g - (green)) <= 1 && abs((pixel).b - (blue)) <= 1)

/* A square of 1 m at the origin fills the picture, from 4 m away. This gives a pixel of its top row. */
static Pixel drawn(MoteWorldId world, MoteSurfaceDesc surface) {
    Pixel picture[SIDE][SIDE];
    OK(mote_make_target(world, &(MoteTargetDesc){.width = SIDE, .height = SIDE}, &surface.target));
    OK(mote_draw(world, &(MoteCameraDesc){.position = {0, 0, 4}, .height = 1}, &surface));
    OK(mote_read_target(surface.target, NULL, &picture[0][0].r, sizeof picture));
    OK(mote_destroy_target(surface.target));
    return picture[1][3];
}

static double time_of(MoteInstanceId instance) {
    MoteInstanceInfo info;
    OK(mote_get_instance_info(instance, &info));
    return info.time;
}

static void pauses_and_draws_groups_apart(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){.splat_limit = -1});
    MoteInstanceId scenery = spawn(world, "square.lua", (MoteSpawnDesc){0});
    MoteInstanceId menu = spawn(world, "overlay.lua", (MoteSpawnDesc){.group = "ui"});
    OK(mote_update(world, 0.1));
    OK(mote_set_group_paused(world, "world", true));
    OK(mote_set_group_time_scale(world, "ui", 2));
    OK(mote_set_group_paused(world, "ui", false));
    OK(mote_update(world, 0.1));
    NEAR(0.1, time_of(scenery));
    NEAR(0.3, time_of(menu));

    const char *names[] = {"world", "ui", "map", NULL};
    const Pixel pixels[] = {
        drawn(world, (MoteSurfaceDesc){0}),
        drawn(world, (MoteSurfaceDesc){.groups = names, .group_count = 1}),
        drawn(world, (MoteSurfaceDesc){.groups = names, .group_count = 2}),
        drawn(world, (MoteSurfaceDesc){.groups = names}),
        drawn(world, (MoteSurfaceDesc){.layers = &(MoteLayerRange){0, 0}}),
        drawn(world, (MoteSurfaceDesc){.layers = &(MoteLayerRange){-INFINITY, -1}}),
        drawn(world, (MoteSurfaceDesc){.layers = &(MoteLayerRange){5, INFINITY}}),
    };
    const int greens[] = {255, 128, 255, 0, 128, 0, 255};
    for (size_t i = 0; i < sizeof greens / sizeof *greens; i++) EXPECT(pixels[i].g == greens[i]);

    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_draw(world, NULL, &(MoteSurfaceDesc){.groups = names, .group_count = 3}));
    SAID("map");
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_group_paused(world, "map", true));
    OK(mote_add_group(world, "map"));
    OK(mote_set_group_paused(world, "map", true));
    GIVES(MOTE_ERROR_NULL_POINTER, mote_draw(world, NULL, &(MoteSurfaceDesc){.groups = names, .group_count = 4}));
    GIVES(MOTE_ERROR_NULL_POINTER, mote_draw(world, NULL, &(MoteSurfaceDesc){.group_count = 1}));
    OK(mote_destroy_world(world));
}

static void ends_with_its_node_if_asked(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteNodeId node;
    OK(mote_make_node(world, NULL, &node));
    MoteInstanceId staying = spawn(world, "steady.lua", (MoteSpawnDesc){.node = node});
    MoteInstanceId stopping = spawn(world, "steady.lua", (MoteSpawnDesc){.node = node, .on_node_end = "stop"});
    MoteInstanceId ending = spawn(world, "steady.lua", (MoteSpawnDesc){.node = node, .on_node_end = "destroy"});
    OK(mote_advance(world, 0.51));
    OK(mote_destroy_node(node));
    OK(mote_advance(world, 0.5));
    EXPECT(count_particles(staying) == 20 && count_particles(stopping) == 10);
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_stop_instance(ending));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_spawn(world, "steady.lua", &(MoteSpawnDesc){.on_node_end = "halt"}, NULL));
    OK(mote_destroy_world(world));
}

static void tints_and_fogs(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){.splat_limit = -1});
    MoteInstanceId square = spawn(world, "square.lua", (MoteSpawnDesc){.tint = &(MoteColor){1, 0, 1, 1}});
    run_frames(world, 1);
    Pixel pixel = drawn(world, (MoteSurfaceDesc){0});
    IS(pixel, 128, 0, 128);
    OK(mote_set_instance_tint(square, (MoteColor){0, 0, 0, 1}));

    /* Each of these hides half of the black square, and half of white light is 188 in sRGB. */
    const MoteFogDesc halves[] = {
        {.color = {1, 0, 0}, .to = 8},
        {.color = {1, 0, 0, 1}, .from = 3, .to = 5},
        {.color = {1, 0, 0, 1}, .density = log(2) / 4},
        {.color = {1, 0, 0, 0.5}, .to = 1},
    };
    for (size_t i = 0; i < sizeof halves / sizeof *halves; i++) {
        OK(mote_set_fog(world, &halves[i]));
        pixel = drawn(world, (MoteSurfaceDesc){0});
        IS(pixel, 188, 0, 0);
    }
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_fog(world, &(MoteFogDesc){.density = 1, .to = 5}));
    OK(mote_set_fog(world, NULL));
    EXPECT(drawn(world, (MoteSurfaceDesc){0}).r == 0);
    OK(mote_destroy_world(world));
}

static void draws_a_texture_of_the_games(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){.splat_limit = -1});
    GLuint texture;
    EXPECT(load_gl());
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (Pixel[]){{128, 0, 0, 255}, {0, 0, 255, 255}});
    spawn(world, "screen.lua", (MoteSpawnDesc){0});
    run_frames(world, 1);

    OK(mote_set_texture(world, "camera", texture, NULL));
    Pixel pixel = drawn(world, (MoteSurfaceDesc){0});
    IS(pixel, 128, 0, 0);
    OK(mote_set_texture(world, "camera", texture, &(MoteTextureDesc){.encoding = "linear"}));
    pixel = drawn(world, (MoteSurfaceDesc){0});
    IS(pixel, 188, 0, 0);
    OK(mote_set_texture(world, "camera", texture, &(MoteTextureDesc){.flip = true}));
    pixel = drawn(world, (MoteSurfaceDesc){0});
    IS(pixel, 0, 0, 255);
    OK(mote_set_texture(world, "camera", 0, NULL));
    glDeleteTextures(1, &texture);
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_texture(world, "camera", texture, NULL));
    OK(mote_destroy_world(world));
}

static const MoteCostInfo *cost_of(MoteWorldId world, const char *effect) {
    MoteProfileInfo profile;
    OK(mote_get_profile(world, false, &profile));
    for (size_t i = 0; i < profile.effect_count; i++)
        if (strstr(profile.effects[i].name, effect)) return &profile.effects[i];
    return NULL;
}

static void clears_a_level_and_unloads_its_effects(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteNodeId node;
    MoteEventInfo event;
    bool is_unloaded = true;
    OK(mote_listen_to_instances(world, MOTE_EVENT_DESTROYED, NULL, NULL, NULL));
    OK(mote_make_node(world, NULL, &node));
    MoteInstanceId steady = spawn(world, "steady.lua", (MoteSpawnDesc){.user_data = &node});
    OK(mote_advance(world, 0.51));
    OK(mote_sync(world));
    const MoteCostInfo *cost = cost_of(world, "steady.lua");
    EXPECT(cost->instances == 1 && cost->particles == 10 && cost->gpu_bytes > 0 && cost->gpu_ms == -1 && !cost->mod);
    OK(mote_unload(world, "steady.lua", &is_unloaded));
    EXPECT(!is_unloaded);

    OK(mote_clear(world));
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_stop_instance(steady));
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_destroy_node(node));
    OK(mote_next_event(world, &event));
    EXPECT(event.kind == MOTE_EVENT_DESTROYED && event.instance.bits == steady.bits && event.user_data == &node);
    GIVES(MOTE_ERROR_NOT_FOUND, mote_next_event(world, &event));
    EXPECT(cost_of(world, "steady.lua"));
    OK(mote_unload(world, "steady.lua", &is_unloaded));
    EXPECT(is_unloaded && !cost_of(world, "steady.lua"));
    OK(mote_destroy_world(world));
}

static void keeps_past_its_limit_only_what_was_preloaded(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){.max_unused_bytes = 1});
    OK(mote_preload(world, "square.lua"));
    OK(mote_destroy_instance(spawn(world, "square.lua", (MoteSpawnDesc){0})));
    OK(mote_destroy_instance(spawn(world, "steady.lua", (MoteSpawnDesc){0})));
    run_frames(world, 4);
    EXPECT(cost_of(world, "square.lua") && !cost_of(world, "steady.lua"));
    OK(mote_destroy_world(world));
}

static void keeps_programs_in_the_folder_that_it_is_given(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){.cache_folder = "programs"});
    spawn(world, "steady.lua", (MoteSpawnDesc){0});
    run_frames(world, 10);
    OK(mote_destroy_world(world));
    EXPECT(access("programs", F_OK) == 0);
}

const Case shipping_cases[] = {
    CASE(pauses_and_draws_groups_apart),
    CASE(ends_with_its_node_if_asked),
    CASE(tints_and_fogs),
    CASE(draws_a_texture_of_the_games),
    CASE(clears_a_level_and_unloads_its_effects),
    CASE(keeps_past_its_limit_only_what_was_preloaded),
    CASE(keeps_programs_in_the_folder_that_it_is_given),
    {0},
};
