#include "runtime/scene/view/lighting.h"

#include "runtime/gpu/gl/stream.h"
#include "runtime/scene/view/particle_lights.h"
#include "runtime/scene/view/shadow_cameras.h"

typedef struct Plan {
    struct Lighting uniforms;
    MoteCamera cameras[MOST_SHADOWS];
    int map_count;
    MoteShadowLayers layers;
    bool has_casters; /* without any, no map is drawn */
} Plan;

/* `up` is -1 under a camera whose Y points down. */
static void add_ambient(struct Lighting *lighting, const vec3 sky, const vec3 ground, float up) {
    for (int c = 0; c < 3; c++) {
        lighting->ambient[c] += (sky[c] + ground[c]) / 2;
        lighting->ambient_slope[c] += (sky[c] - ground[c]) / 2 * up;
    }
}

/* A key light, the sky and the ground, under which white never clips. */
static void add_default_lights(struct Lighting *lighting, float up) {
    add_ambient(lighting, (vec3){0.3F, 0.33F, 0.38F}, (vec3){0.1F, 0.09F, 0.08F}, up);
    lighting->punctual_lights[lighting->punctual_light_count++] =
        (PunctualLight){.direction = {-0.36F, -0.8F * up, -0.48F}, .color = {0.7F, 0.67F, 0.62F}, .shadow = -1};
}

static void to_light(const vec3 srgb, float intensity, vec3 light) {
    for (int c = 0; c < 3; c++) light[c] = mote_srgb_to_linear(srgb[c]) * intensity;
}

/* False if a scale of zero has left it no direction. */
static bool aim(const MoteLightSettings *light, const MotePose *pose, vec3 direction) {
    double turned[3];
    mote_pose_turn(pose, light->direction, turned);
    double length = hypot(hypot(turned[0], turned[1]), turned[2]);
    if (length == 0 || !isfinite(length)) return false;
    for (int i = 0; i < 3; i++) direction[i] = (float)(turned[i] / length);
    return true;
}

static void shape_cone(const MoteLightSettings *light, vec2 cone) {
    float edge = cosf(light->angle);
    cone[0] = 1 / fmaxf(cosf(light->angle * (1 - light->softness)) - edge, 1e-6F);
    cone[1] = -edge * cone[0];
}

static int add_map(Plan *plan, const MoteLightSettings *light, const MoteCamera *camera, const MoteView *viewer) {
    MoteView view;
    mote_camera_view(*camera, light->shadow_resolution, light->shadow_resolution, &view);
    ShadowMap *map = &plan->uniforms.maps[plan->map_count];
    memcpy(map->to_clip, view.to_clip, sizeof map->to_clip);
    for (int i = 0; i < 3; i++) map->eye[i] = (float)(camera->position[i] - mote_view_eye(viewer, i));
    map->texel = 1 / view.pixels_per_unit[0];
    map->resolution = (float)light->shadow_resolution;
    if (light->kind == MOTE_LIGHT_DIRECTIONAL) {
        map->reach = light->shadow_distance;
        map->half_depth = camera->far / 2;
    }
    plan->cameras[plan->map_count] = *camera;
    return plan->map_count++;
}

static void add_punctual_light(Plan *plan, const MoteLight *each, const MotePose *pose, const MoteView *viewer) {
    const MoteLightSettings *light = &each->settings;
    PunctualLight punctual_light = {.shadow = -1, .cone = {0, 1}};
    if (light->kind != MOTE_LIGHT_POINT && !aim(light, pose, punctual_light.direction)) return;
    to_light(light->color, light->intensity, punctual_light.color);
    for (int i = 0; i < 3; i++) punctual_light.position[i] = (float)(pose->position[i] - mote_view_eye(viewer, i));
    if (light->kind != MOTE_LIGHT_DIRECTIONAL) punctual_light.inverse_range = 1 / light->range;
    if (light->kind == MOTE_LIGHT_SPOT) shape_cone(light, punctual_light.cone);
    if (each->has_layer && plan->has_casters) {
        MoteCamera camera = light->kind == MOTE_LIGHT_SPOT
                                ? mote_spot_shadow_camera(light, punctual_light.direction, pose->position)
                                : mote_directional_shadow_camera(light, punctual_light.direction, viewer);
        punctual_light.shadow = add_map(plan, light, &camera, viewer);
    }
    plan->uniforms.punctual_lights[plan->uniforms.punctual_light_count++] = punctual_light;
}

static void add_light(Plan *plan, MoteWorld *world, const MoteLight *each, const MoteView *viewer) {
    const MoteLightSettings *light = &each->settings;
    if (light->hidden || light->intensity == 0) return;
    if (light->kind == MOTE_LIGHT_AMBIENT) {
        vec3 sky;
        vec3 ground;
        to_light(light->color, light->intensity, sky);
        to_light(light->ground_color, light->intensity, ground);
        add_ambient(&plan->uniforms, sky, ground, viewer->up);
    } else if (plan->uniforms.punctual_light_count < MOST_LIGHTS) {
        add_punctual_light(plan, each, mote_node_pose(mote_handles_find(&world->nodes, each->node)), viewer);
    }
}

static MoteStatus draw_casters(MoteWorld *world, MoteRenderContext *render, const Plan *plan, int layer,
                               MoteCasters casters) {
    /* The program of props has this block in every pass, and GL wants a buffer behind it. */
    MOTE_TRY(mote_stream_bind_uniforms(render->gpu, &plan->uniforms, sizeof plan->uniforms, UNIFORM_LIGHTING));
    struct Casting casting = {.half_depth = plan->uniforms.maps[layer].half_depth};
    MOTE_TRY(mote_stream_bind_uniforms(render->gpu, &casting, sizeof casting, UNIFORM_CASTING));
    if (casters.opaque) MOTE_TRY(casters.opaque(world, render));
    if (!casters.translucent) return MOTE_OK;
    mote_shadow_map_open_opacity_map(&world->lights->maps, layer);
    render->draws_opacity_map = true;
    return casters.translucent(world, render);
}

static MoteStatus draw_map(MoteWorld *world, const Plan *plan, int layer, MoteCasters casters) {
    MoteShadowMaps *maps = &world->lights->maps;
    int side = (int)plan->uniforms.maps[layer].resolution;
    MoteSurface surface = {.framebuffer = maps->framebuffer, .width = side, .height = side, .has_depth = true};
    MoteRenderContext render = {
        .gpu = &world->gpu, .surface = &surface, .list = &world->draw_list, .resolution = 1, .view.is_shadow = true};
    mote_camera_view(plan->cameras[layer], side, side, &render.view);
    MoteStatus status = mote_render_begin(&render);
    mote_shadow_map_open(maps, layer, plan->cameras[layer].fov == 0);
    if (status == MOTE_OK) status = draw_casters(world, &render, plan, layer, casters);
    mote_shadow_map_close();
    mote_render_end(&render);
    return status;
}

/* Drawings do not nest, so the viewer's ends, and begins again. */
static MoteStatus draw_maps(MoteWorld *world, MoteRenderContext *render, const Plan *plan, MoteCasters casters) {
    MoteShadowMaps *maps = &world->lights->maps;
    MOTE_TRY(mote_shadow_maps_fit(&world->gpu, maps, plan->layers.side, plan->layers.count,
                                  plan->uniforms.has_opacity_maps));
    mote_render_end(render);
    for (int layer = 0; layer < plan->map_count; layer++) MOTE_TRY(draw_map(world, plan, layer, casters));
    mote_shadow_maps_bind(maps);
    return mote_render_begin(render);
}

MoteStatus mote_lights_begin(MoteWorld *world, MoteRenderContext *render, MoteCasters casters) {
    Plan plan = {.uniforms.has_opacity_maps = casters.translucent != NULL,
                 .has_casters = casters.opaque || casters.translucent};
    uint32_t count = world->lights ? world->lights->list.count : 0;
    glm_vec3_copy(render->view.forward, plan.uniforms.forward);
    if (count == 0) add_default_lights(&plan.uniforms, render->view.up);
    plan.layers = mote_lights_share_layers(world, plan.uniforms.has_opacity_maps);
    for (uint32_t i = count; i > 0; i--) {
        const MoteLight *light = &world->lights->list.items[i - 1];
        if (!mote_light_gives_way(light)) add_light(&plan, world, light, &render->view);
    }
    for (uint32_t i = 0; i < count; i++) {
        const MoteLight *light = &world->lights->list.items[i];
        if (mote_light_gives_way(light)) add_light(&plan, world, light, &render->view);
    }
    if (plan.map_count) MOTE_TRY(draw_maps(world, render, &plan, casters));
    MoteStatus status = mote_particle_lights_bind(world, &plan.uniforms);
    mote_render_resume(render);
    return status;
}
