/* A camera, and the view that it gives of a surface. */
#pragma once

#include <stdbool.h>

#include "runtime/gpu/layout.h"

typedef struct MoteCamera {
    double position[3];
    vec3 forward, up;
    float fov;           /* vertical; 0 for an orthographic camera */
    float width, height; /* of an orthographic view; a width of 0 follows the surface's shape */
    float near, far;
    bool y_down;
} MoteCamera;

/* Sets the camera's part of the view. */
void mote_camera_view(MoteCamera camera, int width, int height, MoteView *view);
