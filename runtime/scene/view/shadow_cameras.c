#include "runtime/scene/view/shadow_cameras.h"

/* The margin leaves room for the filter, the lift of a receiver and the snap to a texel. */
enum { MARGIN_TEXELS = 6, SPOT_FAR_OVER_NEAR = 1000 };

static float with_margin(const MoteLightSettings *light, float half_width) {
    return half_width * (float)light->shadow_resolution / (float)(light->shadow_resolution - 2 * MARGIN_TEXELS);
}

static MoteCamera facing(const vec3 direction, vec3 right) {
    MoteCamera camera = {.forward = {direction[0], direction[1], direction[2]}};
    glm_vec3_crossn(camera.forward, fabsf(direction[1]) < 0.99F ? GLM_YUP : GLM_ZUP, right);
    glm_vec3_crossn(right, camera.forward, camera.up);
    return camera;
}

static void snap(double position[3], const vec3 axis, double texel) {
    double along = position[0] * axis[0] + position[1] * axis[1] + position[2] * axis[2];
    double shift = round(along / texel) * texel - along;
    for (int i = 0; i < 3; i++) position[i] += shift * axis[i];
}

/* From the line of sight to the farther edge of the picture, along one of its axes, at a clip w of 1. */
static float widest_side(const MoteView *viewer, int axis) {
    float off_centre = 0;
    for (int i = 0; i < 3; i++) off_centre += viewer->to_clip[i][axis] * viewer->forward[i];
    return (1 + fabsf(off_centre)) * viewer->size[axis] / viewer->pixels_per_unit[axis] / 2;
}

MoteCamera mote_directional_shadow_camera(const MoteLightSettings *light, const vec3 direction,
                                          const MoteView *viewer) {
    /* The least sphere round that part of the view. `corner` is how far it reaches from the line of sight. */
    float reach = light->shadow_distance;
    float corner = hypotf(widest_side(viewer, 0), widest_side(viewer, 1));
    bool perspective = viewer->to_clip[3][3] == 0;
    float ahead = perspective ? reach * fminf((1 + corner * corner) / 2, 1) : reach / 2;
    float radius = with_margin(light, hypotf(reach - ahead, perspective ? corner * reach : corner));

    vec3 right;
    vec3 forward;
    MoteCamera camera = facing(direction, right);
    memcpy(forward, viewer->forward, sizeof forward);
    camera.width = camera.height = camera.far = 2 * radius;
    for (int i = 0; i < 3; i++) {
        camera.position[i] = mote_view_eye(viewer, i) + (double)forward[i] * ahead - (double)direction[i] * radius;
    }
    double texel = (double)camera.width / light->shadow_resolution;
    snap(camera.position, right, texel);
    snap(camera.position, camera.up, texel);
    return camera;
}

MoteCamera mote_spot_shadow_camera(const MoteLightSettings *light, const vec3 direction, const double position[3]) {
    vec3 right;
    MoteCamera camera = facing(direction, right);
    memcpy(camera.position, position, sizeof camera.position);
    camera.fov = 2 * atanf(with_margin(light, tanf(light->angle)));
    camera.near = light->range / SPOT_FAR_OVER_NEAR;
    camera.far = light->range;
    return camera;
}
