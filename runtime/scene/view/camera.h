/* A camera, and the view that it gives of a surface. */
#pragma once

#include <stdbool.h>

#include "runtime/gpu/gl/layout.h"

typedef struct MoteCamera {
    double position[3];
    vec3 forward, up;
    float fov;           /* vertical; 0 for an orthographic camera */
    float width, height; /* of an orthographic view; a width of 0 follows the surface's shape */
    float near, far;
    bool y_down;

    /* A host's, in place of `up` and the lens. It counts from `position`, and under perspective its w is in metres. */
    bool has_matrix;
    float to_clip[16];
    bool flips_x, flips_y; /* the projection negates them */
    bool reversed_z, zero_to_one;
} MoteCamera;

/* Sets the camera's part of the view. */
void mote_camera_view(MoteCamera camera, int width, int height, MoteView *view);

static inline double mote_view_eye(const MoteView *view, int axis) {
    return (double)view->eye_origin[axis] + view->eye_fraction[axis];
}
