/* Makes each call of mote.h while the world's context is not current, and prints its name and its result. A line that
 * starts with "uploading" is for a call that is given something which is not on the GPU yet.
 * Before that it ends some things, and prints what is left. */
#include <lauxlib.h>
#include <lualib.h>
#include <mote.h>
#include <stdio.h>
#include <stdlib.h>

#include "spec/support/game_gl.h"

#define TRY(function, ...) printf("%s %s\n", #function, mote_result_name(function(__VA_ARGS__)))
#define TRY_UPLOADING(function, ...) printf("uploading %s %s\n", #function, mote_result_name(function(__VA_ARGS__)))
#define NEED(call) need((call) == MOTE_SUCCESS, #call)

static const MoteVector UP = {0, 1, 0};
static const MoteQuaternion TURN = {0, 1, 0, 0};
static const MoteColor RED = {1, 0, 0, 1};
static const float BONE[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static EGLDisplay display;
static EGLContext context;
static lua_State *L;
static MoteWorldId world;
static MoteInstanceId playing, fleeting;
static MoteTargetId target;
static MoteLightId shadowing;
static MoteMeshId bound;
static MoteColliderId solid;
static MoteForceId wind;
static void *snapshot;
static size_t snapshot_size;

static void need(bool succeeded, const char *call) {
    if (succeeded) return;
    (void)fprintf(stderr, "%s: %s\n", call, mote_last_error());
    _Exit(1);
}

static void make_current(EGLContext current) {
    need(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, current), "eglMakeCurrent");
}

/* mote's first world finds a display. */
static void make_context(void) {
    NEED(mote_make_world(NULL, &world));
    display = eglGetCurrentDisplay();
    NEED(mote_destroy_world(world));
    context = create_game_context(display, NULL, usual_version());
    make_current(context);
    need(load_gl(), "load_gl");
}

static void print_gl_objects(const char *when) {
    int count = 0;
    for (GLuint name = 1; name < 5000; name++) count += glIsBuffer(name) + glIsTexture(name) + glIsFramebuffer(name);
    printf("objects %s %d\n", when, count);
}

static void print_memory(const char *when) {
    MoteWorldStats stats;
    NEED(mote_get_stats(world, &stats));
    printf("bytes %s %llu\n", when, (unsigned long long)stats.gpu_bytes);
    printf("counted %s %llu\n", when, (unsigned long long)stats.gl_objects);
    print_gl_objects(when);
}

static MoteMeshId make_mesh(const char *kind) {
    MoteMeshId mesh;
    NEED(mote_make_built_in_mesh(world, kind, (MoteValues){0}, &mesh));
    return mesh;
}

/* Each of these holds memory on the GPU. */
static void fill_world(void) {
    NEED(mote_spawn(world, "dust.lua", &(MoteSpawnDesc){.name = "dust"}, &playing));
    NEED(mote_spawn(world, "fleeting.lua", NULL, &fleeting));
    NEED(mote_bind_mesh(playing, "body", bound));
    MoteFixtureDesc sun = {.kind = "directional", .fields = MOTE_VALUES(mote_boolean("shadows", true))};
    NEED(mote_add_light(world, &sun, &shadowing));
    NEED(mote_update(world, 0.1));
    NEED(mote_draw(world, NULL, &(MoteSurfaceDesc){.target = target}));
}

static void try_world(void) {
    const MoteErrorInfo *errors;
    const MoteInstanceId *instances;
    const MoteParticleLightInfo *lights;
    const MoteModInfo *mods;
    MoteListenerId listener;
    size_t count;
    TRY(mote_push_world, world, L);
    TRY(mote_set_world_force, world, UP);
    TRY(mote_set_world_gravity, world, UP);
    TRY(mote_set_world_paused, world, false);
    TRY(mote_set_world_time_scale, world, 2);
    TRY(mote_set_world_quality, world, 0.5);
    TRY(mote_set_fog, world, &(MoteFogDesc){.density = 1});
    TRY(mote_add_group, world, "menu");
    TRY(mote_set_group_paused, world, "menu", true);
    TRY(mote_set_group_time_scale, world, "menu", 2);
    TRY(mote_get_errors, world, &errors, &count);
    TRY(mote_get_instances, world, &instances, &count);
    TRY(mote_get_loading_count, world, &count);
    TRY(mote_get_device, world, &(MoteDeviceInfo){0});
    TRY(mote_get_particle_lights, world, &lights, &count);
    TRY(mote_get_mods, world, &mods, &count);
    TRY(mote_listen, world, "hit", NULL, NULL, &listener);
    TRY(mote_cancel_listener, listener);
    TRY(mote_listen_to_instances, world, MOTE_EVENT_DESTROYED, NULL, NULL, &listener);
    TRY(mote_preload, world, "dust.lua");
}

static void try_node(MoteNodeId *node) {
    MoteVector position;
    MoteQuaternion rotation;
    TRY(mote_make_node, world, &(MoteNodeDesc){.name = "car"}, node);
    TRY(mote_find_node, world, "car", node);
    TRY(mote_set_node_position, *node, UP);
    TRY(mote_set_node_rotation, *node, TURN);
    TRY(mote_set_node_scale, *node, (MoteVector){2, 2, 2});
    TRY(mote_teleport_node, *node, UP);
    TRY(mote_attach_node, *node, (MoteNodeId){0});
    TRY(mote_get_node_world_position, *node, &position);
    TRY(mote_get_node_world_rotation, *node, &rotation);
}

static void try_instance(MoteNodeId node) {
    MoteInstanceId fx, nested;
    MoteInstanceInfo info;
    MoteEmitterId emitter;
    MoteValue value;
    void *data;
    TRY(mote_spawn, world, "dust.lua", &(MoteSpawnDesc){.node = node, .on_node_end = "destroy"}, &fx);
    TRY(mote_spawn_nested, fx, "dust.lua", &(MoteSpawnDesc){.name = "part"}, NULL, &nested);
    TRY(mote_find_nested_instance, fx, "part", &nested);
    TRY(mote_bind_mesh, fx, "body", bound);
    TRY(mote_find_instance, world, "dust", &fx);
    TRY(mote_get_instance_info, fx, &info);
    TRY(mote_set_instance_user_data, fx, &world);
    TRY(mote_get_instance_user_data, fx, &data);
    TRY(mote_set_param, fx, mote_number("rate", 5));
    TRY(mote_get_param, fx, "rate", &value);
    TRY(mote_set_instance_position, fx, UP);
    TRY(mote_set_instance_rotation, fx, TURN);
    TRY(mote_set_instance_scale, fx, (MoteVector){2, 2, 2});
    TRY(mote_teleport_instance, fx, UP);
    TRY(mote_attach_instance, fx, node);
    TRY(mote_bind_node, fx, "home", node);
    TRY(mote_set_instance_tint, fx, RED);
    TRY(mote_set_instance_visible, fx, true);
    TRY(mote_set_instance_paused, fx, false);
    TRY(mote_set_instance_time_scale, fx, 2);
    TRY(mote_get_emitter, fx, 0, &emitter);
    TRY(mote_find_emitter, fx, "dust", &emitter);
    TRY(mote_emit, emitter, 3, NULL);
    TRY(mote_set_emitter_rate, emitter, 3);
    TRY(mote_set_emitter_active, emitter, true);
    TRY(mote_set_emitter_force, emitter, UP);
    TRY(mote_attach_emitter, emitter, node);
    TRY(mote_stop_instance, fx);
    TRY(mote_restart_instance, fx);
}

static void try_fixtures(MoteNodeId node) {
    MoteForceId force;
    MoteColliderId collider;
    MoteLightId light;
    TRY(mote_add_force, world, &(MoteFixtureDesc){.kind = "drag", .name = "air"}, &force);
    TRY(mote_find_force, world, "air", &force);
    TRY(mote_set_force, force, MOTE_VALUES(mote_number("amount", 2)));
    TRY(mote_attach_force, force, node);
    TRY(mote_destroy_force, force);
    TRY(mote_add_collider, world, &(MoteFixtureDesc){.kind = "sphere", .name = "ball"}, &collider);
    TRY(mote_find_collider, world, "ball", &collider);
    TRY(mote_set_collider, collider, MOTE_VALUES(mote_number("radius", 2)));
    TRY(mote_attach_collider, collider, node);
    TRY(mote_destroy_collider, collider);
    TRY(mote_add_light, world, &(MoteFixtureDesc){.kind = "point", .name = "lamp"}, &light);
    TRY(mote_find_light, world, "lamp", &light);
    TRY(mote_set_light, light, MOTE_VALUES(mote_number("intensity", 2)));
    TRY(mote_set_light_visible, light, false);
    TRY(mote_attach_light, light, node);
    TRY(mote_destroy_light, light);
}

static void try_meshes(void) {
    MoteMeshDesc triangle = {.positions = (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0},
                             .vertex_count = 3,
                             .triangles = (uint32_t[]){0, 1, 2},
                             .triangle_count = 1,
                             .joints = (uint16_t[12]){0},
                             .weights = (float[12]){[0] = 1, [4] = 1, [8] = 1}};
    MoteMeshId mesh;
    TRY(mote_make_built_in_mesh, world, "quad", (MoteValues){0}, &mesh);
    TRY(mote_make_mesh, world, &triangle, &mesh);
    TRY(mote_set_mesh_bones, mesh, BONE, 1);
    TRY(mote_destroy_mesh, mesh);
}

static void try_uploading(void) {
    MoteValues mesh = MOTE_VALUES(mote_mesh("mesh", make_mesh("sphere")));
    MoteValues field = MOTE_VALUES(mote_string("field", "other.fga"));
    TRY_UPLOADING(mote_preload, world, "other.lua");
    TRY_UPLOADING(mote_spawn, world, "other.lua", NULL, NULL);
    TRY_UPLOADING(mote_spawn_nested, playing, "other.lua", NULL, NULL, NULL);
    TRY_UPLOADING(mote_bind_mesh, playing, "body", make_mesh("ring"));
    TRY_UPLOADING(mote_add_collider, world, &(MoteFixtureDesc){.kind = "mesh", .fields = mesh}, NULL);
    TRY_UPLOADING(mote_set_collider, solid, mesh);
    TRY_UPLOADING(mote_add_force, world, &(MoteFixtureDesc){.kind = "field", .fields = field}, NULL);
    TRY_UPLOADING(mote_set_force, wind, field);
}

static void try_the_gpu(void) {
    MoteWorldStats stats;
    MoteProfileInfo profile;
    MoteEmitterId emitter;
    MoteTargetId another;
    uint8_t pixels[8][8][4];
    size_t count;
    void *bytes;
    NEED(mote_get_emitter(playing, 0, &emitter));
    TRY(mote_update, world, 0.1);
    TRY(mote_advance, world, 0.1);
    TRY(mote_sync, world);
    TRY(mote_get_stats, world, &stats);
    TRY(mote_get_profile, world, true, &profile);
    TRY(mote_count_particles, emitter, &count);
    TRY(mote_seek_instance, playing, 1);
    TRY(mote_save, world, &bytes, &count);
    TRY(mote_restore, world, snapshot, snapshot_size);
    TRY(mote_set_texture, world, "map", 1, NULL);
    TRY(mote_draw, world, NULL, &(MoteSurfaceDesc){.target = target});
    TRY(mote_make_target, world, NULL, &another);
    TRY(mote_clear_target, target, RED);
    TRY(mote_read_target, target, NULL, &pixels[0][0][0], sizeof pixels);
    TRY(mote_save_target, target, NULL, "picture.png");
    TRY(mote_destroy_target, target);
    TRY(mote_reload, world, NULL);
    TRY(mote_preload_in_background, world, "other.lua");
    TRY(mote_unload, world, "dust.lua", NULL);
    TRY(mote_mount, world, "base", ".");
    TRY(mote_set_mod_settings, world, "extra", (MoteValues){0});
    TRY(mote_load_mods, world, "mods", NULL);
    TRY(mote_load_mod, world, "extra");
    TRY(mote_signal, world, "lap", (MoteValues){0});
    TRY(mote_unload_mod, world, "extra");
}

static void end_things(void) {
    fill_world();
    print_memory("full");
    make_current(EGL_NO_CONTEXT);
    NEED(mote_destroy_instance(playing));
    NEED(mote_destroy_instance(fleeting));
    NEED(mote_destroy_light(shadowing));
    make_current(context);
    print_memory("left");
}

static void try_everything(void) {
    MoteFixtureDesc box = {.kind = "mesh", .fields = MOTE_VALUES(mote_mesh("mesh", bound))};
    MoteFixtureDesc field = {.kind = "field", .fields = MOTE_VALUES(mote_string("field", "wind.fga"))};
    MoteEventInfo event;
    MoteNodeId node;
    fill_world();
    NEED(mote_add_collider(world, &box, &solid));
    NEED(mote_add_force(world, &field, &wind));
    NEED(mote_save(world, &snapshot, &snapshot_size));
    make_current(EGL_NO_CONTEXT);
    try_world();
    try_node(&node);
    try_instance(node);
    try_fixtures(node);
    try_meshes();
    try_uploading();
    try_the_gpu();
    TRY(mote_destroy_node, node);
    TRY(mote_destroy_instance, playing);
    TRY(mote_clear, world);
    TRY(mote_next_event, world, &event);
    mote_free(snapshot);
}

int main(void) {
    make_context();
    print_gl_objects("first");
    L = luaL_newstate();
    luaL_openlibs(L);
    NEED(mote_make_world(&(MoteWorldDesc){.lua_state = L, .max_unused_bytes = 1}, &world));
    NEED(mote_preload(world, "dust.lua"));
    NEED(mote_preload(world, "fleeting.lua"));
    NEED(mote_make_target(world, &(MoteTargetDesc){.width = 8, .height = 8}, &target));
    bound = make_mesh("box");
    NEED(mote_push_world(world, L));
    lua_setglobal(L, "world");
    need(luaL_dostring(L, "world:prop { shape = 'box' }") == LUA_OK, "a prop, which casts a shadow");
    end_things();
    try_everything();
    TRY(mote_destroy_world, world);
    lua_close(L);

    make_current(context);
    NEED(mote_make_world(NULL, &world));
    NEED(mote_destroy_world(world));
    print_gl_objects("last");
    return 0;
}
