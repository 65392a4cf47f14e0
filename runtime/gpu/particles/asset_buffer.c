#include "runtime/gpu/particles/asset_buffer.h"

#include "runtime/assets/packed_mesh.h"
#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/storage/texel_list.h"
#include "runtime/gpu/gl/stream.h"
#include "runtime/gpu/particles/kernels.h"

/* A header counts its start in rows, so that a float holds it exactly. shaders/library/asset_buffer.glsl knows these
 * too. */
enum { ROW_TEXELS = 16, HEADER_TEXELS = 3 };
enum { TEXEL_BYTES = 16, ROW_BYTES = ROW_TEXELS * TEXEL_BYTES, MAX_ROWS = 1 << 24 };
enum { MAX_ASSET_INDICES = 4096, HEADER_ROWS = MAX_ASSET_INDICES * HEADER_TEXELS / ROW_TEXELS };

/* Edited patches with no more than this between them are sent as one. */
enum { BRIDGED_PATCHES = 3 };

typedef struct Header {
    float size[3], first_row;
    float low[3], unused;
    float high[3], also_unused;
} Header;
_Static_assert(sizeof(Header) == (size_t)HEADER_TEXELS * TEXEL_BYTES, "a header is whole texels");

typedef struct Entry {
    size_t rows; /* 0 if this asset index is free */
    uint64_t edits, counted;
} Entry;

struct MoteAssetBuffer {
    MoteTexelList list;
    bool has_lost_entries; /* since it last gave back room */
    size_t end;            /* the row from which nothing has been written */
    size_t in_use;         /* rows that resources take up */
    Header headers[MAX_ASSET_INDICES];
    Entry entries[MAX_ASSET_INDICES];
};

void mote_asset_buffer_bind(MoteGpu *gpu) {
    mote_texel_list_bind(gpu, gpu->asset_buffer ? &gpu->asset_buffer->list : &(MoteTexelList){0}, UNIT_ASSET_BUFFER);
}

void mote_asset_buffer_free(MoteGpu *gpu) {
    if (!gpu->asset_buffer) return;
    mote_texel_list_free(gpu, &gpu->asset_buffer->list);
    free(gpu->asset_buffer);
    gpu->asset_buffer = NULL;
}

/* Moves the resources to the start of a new buffer. */
static MoteStatus repack(MoteGpu *gpu, size_t rows) {
    MoteAssetBuffer *asset_buffer = gpu->asset_buffer;
    MoteBuffer packed = {0};
    MOTE_TRY(mote_buffer_allocate(gpu, &packed, rows * ROW_BYTES, GL_STATIC_DRAW));
    asset_buffer->end = HEADER_ROWS;
    for (uint32_t asset_index = 0; asset_index < MAX_ASSET_INDICES; asset_index++) {
        Header *header = &asset_buffer->headers[asset_index];
        mote_buffer_copy(&asset_buffer->list.buffer, (size_t)header->first_row * ROW_BYTES, &packed,
                         asset_buffer->end * ROW_BYTES, asset_buffer->entries[asset_index].rows * ROW_BYTES);
        header->first_row = (float)asset_buffer->end;
        asset_buffer->end += asset_buffer->entries[asset_index].rows;
    }
    mote_buffer_write(&packed, 0, asset_buffer->headers, sizeof asset_buffer->headers);
    mote_texel_list_set(gpu, &asset_buffer->list, packed, UNIT_ASSET_BUFFER, GL_RGBA32F);
    return MOTE_OK;
}

static MoteStatus make_room(MoteGpu *gpu, size_t rows) {
    const MoteAssetBuffer *asset_buffer = gpu->asset_buffer;
    if ((asset_buffer->end + rows) * ROW_BYTES <= asset_buffer->list.buffer.bytes) return MOTE_OK;
    size_t most = MOTE_MIN(mote_texel_list_most(gpu) / ROW_TEXELS, (size_t)MAX_ROWS);
    size_t needed = HEADER_ROWS + asset_buffer->in_use + rows;
    if (needed <= most) return repack(gpu, MOTE_MIN(needed + asset_buffer->in_use / 2, most));
    return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "a world's fields and meshes may take %zu MB on %s, and these need %zu",
                     most * ROW_BYTES >> 20, gpu->context.renderer, needed * ROW_BYTES >> 20);
}

/* If there is no memory for a smaller buffer, the large one serves. */
static void give_back_room(MoteGpu *gpu) {
    MoteAssetBuffer *asset_buffer = gpu->asset_buffer;
    asset_buffer->has_lost_entries = false;
    if (asset_buffer->in_use == 0) {
        mote_asset_buffer_free(gpu);
    } else if ((HEADER_ROWS + 2 * asset_buffer->in_use) * ROW_BYTES <= asset_buffer->list.buffer.bytes) {
        (void)repack(gpu, HEADER_ROWS + asset_buffer->in_use);
    }
}

/* For bytes that a queued dispatch may still read: see stream.h. */
static MoteStatus overwrite(MoteGpu *gpu, size_t offset, const void *data, size_t bytes) {
    return mote_stream_overwrite(gpu, &gpu->asset_buffer->list.buffer, offset, data, bytes);
}

static MoteStatus upload(MoteGpu *gpu, uint32_t asset_index, const MoteResource *resource) {
    MoteAssetBuffer *asset_buffer = gpu->asset_buffer;
    size_t rows = (resource->texels + ROW_TEXELS - 1) / ROW_TEXELS;
    if (resource->is_skinned) MOTE_TRY(mote_kernel_foresee(gpu, MOTE_KERNEL_SKIN));
    MOTE_TRY(make_room(gpu, rows));
    Header header = {.first_row = (float)asset_buffer->end};
    for (int axis = 0; axis < 3; axis++) {
        header.size[axis] = (float)resource->size[axis];
        header.low[axis] = resource->low[axis];
        header.high[axis] = resource->high[axis];
    }
    MOTE_TRY(overwrite(gpu, asset_index * sizeof header, &header, sizeof header));
    mote_buffer_write(&asset_buffer->list.buffer, asset_buffer->end * ROW_BYTES, resource->floats,
                      resource->texels * TEXEL_BYTES);
    asset_buffer->end += rows;
    asset_buffer->in_use += rows - asset_buffer->entries[asset_index].rows;
    asset_buffer->headers[asset_index] = header;
    asset_buffer->entries[asset_index] = (Entry){.rows = rows, .edits = resource->edits};
    return MOTE_OK;
}

MoteStatus mote_asset_buffer_replace(MoteGpu *gpu, uint32_t asset_index, const MoteResource *resource) {
    MoteStatus status = upload(gpu, asset_index, resource);
    give_back_room(gpu);
    return status;
}

MoteStatus mote_asset_buffer_add(MoteGpu *gpu, const MoteResource *resource, uint32_t *asset_index) {
    if (!gpu->asset_buffer) {
        gpu->asset_buffer = calloc(1, sizeof *gpu->asset_buffer);
        if (!gpu->asset_buffer) return MOTE_FAIL_MEMORY();
    }
    for (*asset_index = 0; *asset_index < MAX_ASSET_INDICES; ++*asset_index) {
        if (gpu->asset_buffer->entries[*asset_index].rows == 0)
            return mote_asset_buffer_replace(gpu, *asset_index, resource);
    }
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a world can use %d fields and meshes at once", MAX_ASSET_INDICES);
}

MoteStatus mote_asset_buffer_send_edits(MoteGpu *gpu, uint32_t asset_index, const MoteResource *resource) {
    Entry *entry = &gpu->asset_buffer->entries[asset_index];
    size_t start = (size_t)gpu->asset_buffer->headers[asset_index].first_row * ROW_BYTES;
    size_t patches = entry->edits == resource->edits ? 0 : mote_resource_patches(resource);
    for (size_t patch = 0; patch < patches; patch++) {
        if (resource->patch_edits[patch] <= entry->edits) continue;
        size_t first = patch * MOTE_PATCH_TEXELS;
        for (size_t next = patch + 1; next < patches && next <= patch + 1 + BRIDGED_PATCHES; next++) {
            if (resource->patch_edits[next] > entry->edits) patch = next;
        }
        size_t texels = MOTE_MIN((patch + 1) * MOTE_PATCH_TEXELS, resource->texels) - first;
        MOTE_TRY(overwrite(gpu, start + first * TEXEL_BYTES, resource->floats + first * MOTE_TEXEL_FLOATS,
                           texels * TEXEL_BYTES));
    }
    entry->edits = resource->edits;
    return MOTE_OK;
}

MoteStatus mote_asset_buffer_pose(MoteGpu *gpu, uint32_t asset_index, const MoteResource *surface, const float *bones) {
    MoteAssetBuffer *asset_buffer = gpu->asset_buffer;
    Header *header = &asset_buffer->headers[asset_index];
    size_t pose_floats = (size_t)surface->size[1] * MOTE_BONE_FLOATS;
    mote_posed_bounds(surface, bones + pose_floats, header->low, header->high);
    /* Births and draws may still be reading the last pose. */
    mote_gpu_barrier();
    MOTE_TRY(overwrite(gpu, asset_index * sizeof *header, header, sizeof *header));
    MOTE_TRY(mote_stream_bind(gpu, bones, 2 * pose_floats * sizeof *bones, BINDING_JOBS));
    mote_buffer_bind_range(&asset_buffer->list.buffer, BINDING_LISTS, (size_t)header->first_row * ROW_BYTES,
                           surface->texels * TEXEL_BYTES);
    MOTE_TRY(
        mote_kernel_run(gpu, MOTE_KERNEL_SKIN, (MoteWork){surface->size[0], surface->size[1]}, 3 * surface->size[0]));
    if (mote_gpu_has_compute(gpu)) glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    return MOTE_OK;
}

uint32_t mote_asset_buffer_triangles(const MoteGpu *gpu, uint32_t asset_index) {
    return gpu->asset_buffer ? (uint32_t)gpu->asset_buffer->headers[asset_index].size[0] : 0;
}

size_t mote_asset_buffer_count_once(MoteGpu *gpu, uint32_t asset_index, uint64_t count) {
    Entry *entry =
        gpu->asset_buffer && asset_index < MAX_ASSET_INDICES ? &gpu->asset_buffer->entries[asset_index] : NULL;
    if (!entry || entry->counted == count) return 0;
    entry->counted = count;
    return entry->rows * ROW_BYTES;
}

void mote_asset_buffer_remove(MoteGpu *gpu, uint32_t asset_index) {
    gpu->asset_buffer->in_use -= gpu->asset_buffer->entries[asset_index].rows;
    gpu->asset_buffer->entries[asset_index] = (Entry){0};
    gpu->asset_buffer->has_lost_entries = true;
}

void mote_asset_buffer_give_back_room(MoteGpu *gpu) {
    if (gpu->asset_buffer && gpu->asset_buffer->has_lost_entries) give_back_room(gpu);
}
