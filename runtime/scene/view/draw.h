/* The passes of a draw. */
#pragma once

#include "runtime/gpu/gl/host_surface.h"
#include "runtime/scene/view/camera.h"
#include "runtime/scene/world.h"

/* GL. draw_order.h has the order. `resolution` is that of translucent particles: 1, 0.5 or 0.25. */
MoteStatus mote_world_draw(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface, float resolution);
MoteStatus mote_world_draw_to_host(MoteWorld *world, const MoteCamera *camera, const MoteHostFramebuffer *host,
                                   float resolution);
