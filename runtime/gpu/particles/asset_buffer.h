/* The asset buffer holds all of a world's fields and meshes. Shaders read it through
 * shaders/library/asset_buffer.glsl.
 *
 * An asset index is the number of a header at the start of the buffer, and the header says where the resource is. So
 * the index stays the same while resources move and change size. A call that fails leaves every resource as it was. */
#pragma once

#include "runtime/assets/grid.h"
#include "runtime/gpu/gl/device.h"

/* These two copy the resource into the buffer. */
MoteStatus mote_asset_buffer_add(MoteGpu *gpu, const MoteResource *resource, uint32_t *asset_index);
MoteStatus mote_asset_buffer_replace(MoteGpu *gpu, uint32_t asset_index, const MoteResource *resource);

/* Uploads the patches that have been edited since the last upload. The resource must be the one at that asset index. */
MoteStatus mote_asset_buffer_send_edits(MoteGpu *gpu, uint32_t asset_index, const MoteResource *resource);

/* Poses a skinned mesh, which must be the one at that asset index. `bones` has a matrix for each of its bones in the
 * previous pose, and then in the present one. */
MoteStatus mote_asset_buffer_pose(MoteGpu *gpu, uint32_t asset_index, const MoteResource *surface, const float *bones);

uint32_t mote_asset_buffer_triangles(const MoteGpu *gpu, uint32_t asset_index);

/* Returns the bytes of a resource, or 0 if the index is free or the last call for it had the same `count`. */
size_t mote_asset_buffer_count_once(MoteGpu *gpu, uint32_t asset_index, uint64_t count);

/* The first needs no context. The second then frees the room that is not needed. */
void mote_asset_buffer_remove(MoteGpu *gpu, uint32_t asset_index);
void mote_asset_buffer_give_back_room(MoteGpu *gpu);

/* Call before each step and each draw. */
void mote_asset_buffer_bind(MoteGpu *gpu);
void mote_asset_buffer_free(MoteGpu *gpu);
