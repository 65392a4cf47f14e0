/* One buffer for all of a world's fields and meshes, which shaders read through shaders/library/asset_buffer.glsl.
 *
 * A place is the number of a header at the start of the buffer, which says where its resource is. So it stays the same
 * while resources move and change size. A call that fails leaves every place as it was. */
#pragma once

#include "runtime/gpu/gl/device.h"
#include "runtime/assets/grid.h"

/* The arena takes a copy. */
MoteStatus mote_arena_add(MoteGpu *gpu, const MoteResource *resource, uint32_t *place);
MoteStatus mote_arena_replace(MoteGpu *gpu, uint32_t place, const MoteResource *resource);

/* Sends the patches that have been edited since. The resource must be the one that the place was given. */
MoteStatus mote_arena_send_edits(MoteGpu *gpu, uint32_t place, const MoteResource *resource);

uint32_t mote_arena_triangles(const MoteGpu *gpu, uint32_t place);

/* A place's bytes, or 0 if it is free or the last call for it had the same `count`. */
size_t mote_arena_count_once(MoteGpu *gpu, uint32_t place, uint64_t count);

void mote_arena_remove(MoteGpu *gpu, uint32_t place);

/* Call before each step and each draw. */
void mote_arena_bind(MoteGpu *gpu);
void mote_arena_free(MoteGpu *gpu);
