#include "runtime/scene/view/camera.h"

#include <string.h>

#include "runtime/scene/pose.h"

static void look_through_lens(MoteCamera camera, int width, int height, MoteView *view) {
    float aspect = (float)width / (float)height;
    mat4 projection;
    if (camera.fov > 0) {
        glm_perspective(camera.fov, aspect, camera.near, camera.far, projection);
    } else {
        float right = (camera.width > 0 ? camera.width : camera.height * aspect) / 2;
        glm_ortho(-right, right, -camera.height / 2, camera.height / 2, camera.near, camera.far, projection);
    }
    view->pixels_per_unit[0] = projection[0][0] * (float)width / 2;
    view->pixels_per_unit[1] = projection[1][1] * (float)height / 2;
    view->handedness = view->up;
    view->flip[0] = view->flip[1] = 1;
    projection[1][1] *= view->up;

    mat4 turn;
    glm_look(GLM_VEC3_ZERO, camera.forward, camera.up, turn);
    glm_mat4_mul(projection, turn, view->to_clip);
}

static void look_through_matrix(MoteCamera camera, int width, int height, MoteView *view) {
    memcpy(view->to_clip, camera.to_clip, sizeof view->to_clip);
    /* The part of each row that lies along the line of sight only moves the picture off centre. */
    vec3 axes[2];
    for (int i = 0; i < 2; i++) {
        for (int axis = 0; axis < 3; axis++) axes[i][axis] = camera.to_clip[4 * axis + i];
        glm_vec3_muladds(camera.forward, -glm_vec3_dot(axes[i], camera.forward), axes[i]);
        view->pixels_per_unit[i] = glm_vec3_norm(axes[i]) * (float)(i == 0 ? width : height) / 2;
    }
    vec3 facing;
    glm_vec3_cross(axes[0], axes[1], facing);
    view->handedness = glm_vec3_dot(facing, camera.forward) > 0 ? -1 : 1;
    view->flip[0] = camera.flips_x ? -1 : 1;
    view->flip[1] = camera.flips_y ? -view->up : view->up;
}

void mote_camera_view(MoteCamera camera, int width, int height, MoteView *view) {
    view->up = camera.y_down ? -1 : 1;
    view->far_depth = camera.reversed_z ? 0 : 1;
    view->least_z = camera.zero_to_one ? 0 : -1;
    memcpy(view->forward, camera.forward, sizeof view->forward);
    (camera.has_matrix ? look_through_matrix : look_through_lens)(camera, width, height, view);
    mote_split_position(camera.position, view->eye_origin, view->eye_fraction);
}
