/* The cameras through which lights see what casts their shadows. Each has a square view. */
#pragma once

#include "runtime/scene/lights.h"
#include "runtime/scene/view/camera.h"

/* It covers what `viewer` sees within the light's shadow distance. As the viewer moves and turns, it keeps its size
 * and moves by whole texels, so that edges do not shimmer. */
MoteCamera mote_directional_shadow_camera(const MoteLightSettings *light, const vec3 direction, const MoteView *viewer);

MoteCamera mote_spot_shadow_camera(const MoteLightSettings *light, const vec3 direction, const double position[3]);
