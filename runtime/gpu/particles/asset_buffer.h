/* One buffer for all of a world's fields and meshes, which shaders read through shaders/library/asset_buffer.glsl.
 *
 * An asset index is the number of a header at the start of the buffer, which says where its resource is. So it stays
 * the same while resources move and change size. A call that fails leaves every asset index as it was. */
#pragma once

#include "runtime/assets/grid.h"
#include "runtime/gpu/gl/device.h"

/* The asset buffer takes a copy. */
MoteStatus mote_asset_buffer_add(MoteGpu *gpu, const MoteResource *resource, uint32_t *asset_index);
MoteStatus mote_asset_buffer_replace(MoteGpu *gpu, uint32_t asset_index, const MoteResource *resource);

/* Sends the patches that have been edited since. The resource must be the one that the asset index was given. */
MoteStatus mote_asset_buffer_send_edits(MoteGpu *gpu, uint32_t asset_index, const MoteResource *resource);

uint32_t mote_asset_buffer_triangles(const MoteGpu *gpu, uint32_t asset_index);

/* An asset index's bytes, or 0 if it is free or the last call for it had the same `count`. */
size_t mote_asset_buffer_count_once(MoteGpu *gpu, uint32_t asset_index, uint64_t count);

void mote_asset_buffer_remove(MoteGpu *gpu, uint32_t asset_index);

/* Call before each step and each draw. */
void mote_asset_buffer_bind(MoteGpu *gpu);
void mote_asset_buffer_free(MoteGpu *gpu);
