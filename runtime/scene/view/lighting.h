/* Readies a world's lights for one draw: their shadow maps, and all that shaders/render/lighting.glsl reads. */
#pragma once

#include "runtime/gpu/render/render_context.h"
#include "runtime/scene/view/camera.h"
#include "runtime/scene/world.h"

/* Draws into one shadow map. `render` has begun, with the light's view. It takes no splats. */
typedef MoteStatus MoteCast(MoteWorld *world, MoteRenderContext *render);

/* Either may be null. */
typedef struct MoteCasters {
    MoteCast *opaque;      /* writes depth, and its colour goes nowhere */
    MoteCast *translucent; /* writes `cast_shadow(alpha)`, with premultiplied blending; it may write depth too */
} MoteCasters;

/* GL. `render` has begun, and has drawn nothing yet. The asset buffer must be bound. What this binds lasts to its end.
 */
MoteStatus mote_lights_begin(MoteWorld *world, MoteRenderContext *render, MoteCasters casters);
