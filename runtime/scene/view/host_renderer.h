/* What a draw takes from the game's own renderer: its fog and its textures. */
#pragma once

#include "runtime/gpu/gl/target.h"
#include "runtime/scene/world.h"

void mote_fog_describe(const MoteFog *fog, const MoteSurface *surface, MoteView *view);

/* GL. Brings the copies of the host's textures up to date, for a draw of this order. It changes the bound framebuffer
 * and the viewport. */
MoteStatus mote_order_copy_host_textures(MoteWorld *world, const MoteDrawOrder *order);
