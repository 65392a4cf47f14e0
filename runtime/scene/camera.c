#include "runtime/scene/camera.h"

#include "runtime/scene/pose.h"

void mote_camera_view(MoteCamera camera, int width, int height, MoteView *view) {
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
    view->turn = camera.y_down ? -1 : 1;
    projection[1][1] *= view->turn;

    mat4 turn;
    glm_look(GLM_VEC3_ZERO, camera.forward, camera.up, turn);
    glm_mat4_mul(projection, turn, view->to_clip);
    mote_split_position(camera.position, view->eye_origin, view->eye_fraction);
}
