/* The passes of a draw. */
#pragma once

#include "runtime/gpu/gl/host_surface.h"
#include "runtime/scene/view/camera.h"
#include "runtime/scene/world.h"

typedef struct MoteDrawOptions {
    float resolution; /* of translucent particles: 1, 0.5 or 0.25 */
    MoteSelection selection;
} MoteDrawOptions;

/* GL. draw_order.h has the order. */
MoteStatus mote_world_draw(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface,
                           const MoteDrawOptions *options);
MoteStatus mote_world_draw_to_host(MoteWorld *world, const MoteCamera *camera, const MoteHostFramebuffer *host,
                                   const MoteDrawOptions *options);
