/* Puts a world's batches in order, and draws them. */
#pragma once

#include "runtime/gpu/gl/host_surface.h"
#include "runtime/scene/view/camera.h"
#include "runtime/scene/world.h"

/* GL. The order is: layer; effects from back to front, by their nearest instance; emitter; instances from back to
 * front; birth. Ties go to the older. */
MoteStatus mote_world_draw(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface);
MoteStatus mote_world_draw_to_host(MoteWorld *world, const MoteCamera *camera, const MoteHostFramebuffer *host);
