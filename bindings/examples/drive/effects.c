// The game says what happens and where. How that looks is up to the Lua files in effects/.
#include "effects.h"
#include <SDL.h>
#include <stdio.h>
#include <string.h>

static const MoteVector UP = {0, 1, 0};
// Past this, an effect with a higher `priority`, such as a hit, takes the room of the weather.
enum { MAX_PARTICLES = 5000 };

// A fault that repeats in every frame is printed once.
bool succeeded(MoteResult result) {
    static char last[512];
    if (result == MOTE_SUCCESS) return true;
    if (strncmp(last, mote_last_error(), sizeof last - 1) != 0) printf("error: %s\n", mote_last_error());
    SDL_strlcpy(last, mote_last_error(), sizeof last);
    return false;
}

static MoteVector to_mote(vec3s v) { return (MoteVector){v.x, v.y, v.z}; }

static MoteColor to_color(vec3s v) { return (MoteColor){v.x, v.y, v.z, 1}; }

static void on_log(void *user, MoteLogLevel level, const char *text) {
    (void)user;
    printf("%s%s\n", level == MOTE_LOG_ERROR ? "error: " : level == MOTE_LOG_RELOAD ? "reloaded " : "", text);
}

// The flame's particles send this from the GPU, where they strike a collider.
static void on_scorch(void *game, const MoteEventInfo *event) {
    game_scorch(game, (vec3s){{(float)event->position.x, (float)event->position.y, (float)event->position.z}});
}

// It reaches as far below its block's foot as above, so that a particle inside is put out at a side or the top.
static bool add_box(MoteWorldId world, Block block, bool inside, MoteColliderId *collider) {
    MoteFixtureDesc box = {
        .kind = "box",
        .fields =
            MOTE_VALUES(mote_vector("position", block.position.x, block.position.y, block.position.z),
                        mote_vector("size", block.size.x, 2 * block.size.y, block.size.z),
                        mote_boolean("inside", inside), mote_number("bounce", 0.25), mote_number("friction", 0.5)),
    };
    return succeeded(mote_add_collider(world, &box, collider));
}

// Every particle bounces off these, a mod's too. One hollow box is both the ground and the outer walls.
static bool add_colliders(Effects *effects, const Game *game) {
    bool ok = add_box(effects->world, (Block){{{0, 50, 0}}, {{YARD_SIZE.x, 50, YARD_SIZE.z}}}, true, NULL);
    for (int i = 0; ok && i < INNER_WALL_COUNT; i++) ok = add_box(effects->world, game->level->walls[i], false, NULL);
    for (int i = 0; ok && i < STACK_COUNT; i++)
        ok = add_box(effects->world, game->stacks[i].block, false, &effects->stacks[i]);
    return ok;
}

// These shade the particles that say `lit = true`, much as shaders/light.glsl shades the yard.
static bool add_lights(Effects *effects, const Game *game) {
    MoteFixtureDesc sky = {.kind = "ambient", .fields = MOTE_VALUES(mote_color("color", 0.38, 0.45, 0.58, 1))};
    MoteFixtureDesc headlights = {
        .kind = "spot",
        .node = effects->car,
        .fields = MOTE_VALUES(mote_vector("position", 0, 1, 0), mote_vector("direction", 0, -0.1, -1),
                              mote_color("color", 1, 0.9, 0.7, 1), mote_number("intensity", 20),
                              mote_number("angle", 0.4), mote_number("range", 22)),
    };
    bool ok = succeeded(mote_add_light(effects->world, &sky, NULL)) &&
              succeeded(mote_add_light(effects->world, &headlights, NULL));
    for (int i = 0; ok && i < LIGHT_COUNT; i++) {
        Light light = game_light(game, i);
        MoteFixtureDesc point = {
            .kind = "point",
            .fields = MOTE_VALUES(mote_vector("position", light.position.x, light.position.y, light.position.z),
                                  mote_color("color", light.color.x, light.color.y, light.color.z, 1),
                                  mote_number("intensity", light.intensity), mote_number("range", 25)),
        };
        ok = succeeded(mote_add_light(effects->world, &point, &effects->lights[i]));
    }
    return ok;
}

static bool spawn(const Effects *effects, const char *effect, MoteNodeId node, MoteVector position,
                  MoteInstanceId *instance) {
    MoteNodeBinding car = {"car", effects->car}; // for `env.nodes.car`
    MoteSpawnDesc desc = {.node = node, .position = position, .bindings = &car, .binding_count = 1};
    return succeeded(mote_spawn(effects->world, effect, &desc, instance));
}

static bool spawn_all(Effects *effects, const Game *game) {
    MoteNodeId car = effects->car, none = {0};
    bool ok = spawn(effects, "base:exhaust", car, (MoteVector){0.5, 0.4, 2.1}, &effects->exhaust) &&
              spawn(effects, "base:tyre", car, (MoteVector){-0.9, 0.02, 1.3}, &effects->tyres[0]) &&
              spawn(effects, "base:tyre", car, (MoteVector){0.9, 0.02, 1.3}, &effects->tyres[1]) &&
              spawn(effects, "base:flame", car, (MoteVector){0, 1, -2.3}, &effects->flame) &&
              spawn(effects, "base:sparks", effects->contact, (MoteVector){0}, &effects->sparks) &&
              spawn(effects, game->level->weather, none, (MoteVector){0}, &effects->weather);
    for (int i = 0; ok && i < STACK_COUNT; i++)
        ok = spawn(effects, "base:blaze", none, to_mote(game->stacks[i].block.position), &effects->blazes[i]);
    // One effect for the tyres serves snow and sand.
    for (int i = 0; ok && i < 2; i++)
        ok = succeeded(mote_set_instance_tint(effects->tyres[i], to_color(game->level->dust)));
    return ok;
}

bool effects_start(Effects *effects, Game *game, const char *folder) {
    char path[4096];
    SDL_snprintf(path, sizeof path, "%s/effects", folder);
    MoteWorldDesc world = {
        .gl_loader = SDL_GL_GetProcAddress, .log = on_log, .watch = true, .max_particles = MAX_PARTICLES};
    return succeeded(mote_make_world(&world, &effects->world)) && succeeded(mote_mount(effects->world, "base", path)) &&
           succeeded(mote_listen(effects->world, "scorch", on_scorch, game, NULL)) &&
           succeeded(mote_preload(effects->world, "base:collapse")) &&
           succeeded(mote_preload(effects->world, "base:ui/stars")) &&
           succeeded(mote_preload(effects->world, "base:ui/embers"));
}

void effects_preload_level(const Effects *effects, const Level *level) {
    succeeded(mote_preload_in_background(effects->world, level->weather));
}

bool effects_are_loading(const Effects *effects) {
    size_t count;
    return succeeded(mote_get_loading_count(effects->world, &count)) && count > 0;
}

// The listeners, the mods and the effects that every level uses stay.
void effects_leave_level(const Effects *effects, const Level *level) {
    succeeded(mote_clear(effects->world));
    succeeded(mote_unload(effects->world, level->weather, NULL));
}

bool effects_enter_level(Effects *effects, const Game *game) {
    MoteNodeDesc car = {.name = "car"}; // a mod finds it by this name
    const Level *level = game->level;
    MoteFogDesc fog = {.color = to_color(level->fog), .from = level->fog_from, .to = level->fog_to}; // as the yard has
    return succeeded(mote_set_fog(effects->world, &fog)) &&
           succeeded(mote_make_node(effects->world, &car, &effects->car)) &&
           succeeded(mote_make_node(effects->world, NULL, &effects->contact)) && add_colliders(effects, game) &&
           add_lights(effects, game) && spawn_all(effects, game);
}

static void set(MoteInstanceId instance, const char *param, float value) {
    succeeded(mote_set_param(instance, mote_number(param, value)));
}

static void follow_car(const Effects *effects, const Car *car) {
    succeeded(mote_set_node_position(effects->car, to_mote(car->position)));
    succeeded(mote_set_node_rotation(effects->car, mote_axis_angle(UP, car->heading)));
    set(effects->exhaust, "throttle", fabsf(car->controls.throttle));
    set(effects->tyres[0], "skid", car->skid);
    set(effects->tyres[1], "skid", car->skid);
    set(effects->flame, "trigger", car->controls.fire);
    set(effects->weather, "speed", glms_vec3_norm(car->velocity));
}

// The point of contact jumps from wall to wall, and a teleport leaves no sparks along the way.
static void follow_contact(const Effects *effects, Contact contact) {
    succeeded(mote_teleport_node(effects->contact, to_mote(contact.position)));
    succeeded(
        mote_set_node_rotation(effects->contact, mote_axis_angle(UP, atan2f(contact.normal.x, contact.normal.z))));
    set(effects->sparks, "scrape", fminf(1, contact.sliding / 8));
    MoteEmitterId sparks;
    if (contact.impact > 1.5f && succeeded(mote_find_emitter(effects->sparks, "sparks", &sparks)))
        succeeded(mote_emit(sparks, 15 * contact.impact, NULL));
}

static void follow_stack(const Effects *effects, const Stack *stack, int index) {
    vec3s foot = stack->block.position;
    set(effects->blazes[index], "heat", stack->heat);
    // Its collider sinks through the ground while it is away.
    MoteValue centre = mote_vector("position", foot.x, stack->absence > 0 ? -10 : 0, foot.z);
    succeeded(mote_set_collider(effects->stacks[index], MOTE_VALUES(centre)));
    if (!stack->collapsed) return;
    MoteSpawnDesc once = {.position = to_mote(foot), .once = true};
    succeeded(mote_spawn(effects->world, "base:collapse", &once, NULL));
}

// Every light that is on costs time for each lit pixel.
static void follow_light(MoteLightId id, Light light) {
    succeeded(mote_set_light(id, MOTE_VALUES(mote_number("intensity", light.intensity))));
    succeeded(mote_set_light_visible(id, light.intensity > 0));
}

void effects_follow(const Effects *effects, const Game *game) {
    follow_car(effects, &game->car);
    follow_contact(effects, game->car.contact);
    for (int i = 0; i < STACK_COUNT; i++) follow_stack(effects, &game->stacks[i], i);
    for (int i = 0; i < LIGHT_COUNT; i++) follow_light(effects->lights[i], game_light(game, i));
}

void effects_update(const Effects *effects, bool is_paused, float dt) {
    succeeded(mote_set_group_paused(effects->world, "world", is_paused));
    succeeded(mote_update(effects->world, dt));
}

// Into the bound framebuffer, whose depth hides the particles that are behind something.
void effects_draw_world(const Effects *effects, const Frame *frame) {
    MoteCameraDesc camera = {.view = *frame->view.raw, .projection = *frame->projection.raw};
    MoteSurfaceDesc surface = {.groups = (const char *[]){"world"}, .group_count = 1};
    succeeded(mote_draw(effects->world, &camera, &surface));
}

// Onto the window, after the tone map. A draw of this group alone has no fog.
void effects_draw_ui(const Effects *effects, vec2s size, bool is_background) {
    mat4s view = glms_translate_make((vec3s){{0, 0, -1}}), projection = glms_ortho(0, size.x, size.y, 0, 0, 2);
    MoteCameraDesc camera = {.view = *view.raw, .projection = *projection.raw, .y_down = true};
    MoteLayerRange layers = is_background ? (MoteLayerRange){-INFINITY, -1} : (MoteLayerRange){0, INFINITY};
    MoteSurfaceDesc surface = {
        .groups = (const char *[]){"ui"}, .group_count = 1, .layers = &layers, .encoding = "srgb"};
    succeeded(mote_draw(effects->world, &camera, &surface));
}
