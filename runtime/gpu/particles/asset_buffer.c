#include "runtime/gpu/particles/asset_buffer.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/stream.h"

/* A header counts its start in rows, so that a float holds it exactly. shaders/library/asset_buffer.glsl knows these
 * too. */
enum { ROW_TEXELS = 16, HEADER_TEXELS = 3 };
enum { TEXEL_BYTES = 16, ROW_BYTES = ROW_TEXELS * TEXEL_BYTES, MAX_ROWS = 1 << 24 };
enum { MAX_PLACES = 4096, HEADER_ROWS = MAX_PLACES * HEADER_TEXELS / ROW_TEXELS };

/* Edited patches with no more than this between them are sent as one. */
enum { BRIDGED_PATCHES = 3 };

typedef struct Header {
    float size[3], first_row;
    float low[3], unused;
    float high[3], also_unused;
} Header;
_Static_assert(sizeof(Header) == (size_t)HEADER_TEXELS * TEXEL_BYTES, "a header is whole texels");

typedef struct Tenant {
    size_t rows; /* 0 if the place is free */
    uint64_t edits, counted;
} Tenant;

struct MoteArena {
    MoteBuffer buffer;
    GLuint texture;
    size_t end;    /* the row from which nothing has been written */
    size_t in_use; /* rows that tenants have */
    Header headers[MAX_PLACES];
    Tenant tenants[MAX_PLACES];
};

void mote_arena_bind(MoteGpu *gpu) {
    if (!gpu->arena) return;
    mote_bind_texture(UNIT_ARENA, GL_TEXTURE_BUFFER, gpu->arena->texture);
}

void mote_arena_free(MoteGpu *gpu) {
    if (!gpu->arena) return;
    glDeleteTextures(1, &gpu->arena->texture);
    gpu->objects--;
    mote_buffer_free(gpu, &gpu->arena->buffer);
    free(gpu->arena);
    gpu->arena = NULL;
}

/* Moves the tenants to the start of a new buffer. */
static MoteStatus repack(MoteGpu *gpu, size_t rows) {
    MoteArena *arena = gpu->arena;
    MoteBuffer packed = {0};
    MOTE_TRY(mote_buffer_allocate(gpu, &packed, rows * ROW_BYTES, GL_STATIC_DRAW));
    arena->end = HEADER_ROWS;
    for (uint32_t place = 0; place < MAX_PLACES; place++) {
        Header *header = &arena->headers[place];
        mote_buffer_copy(&arena->buffer, (size_t)header->first_row * ROW_BYTES, &packed, arena->end * ROW_BYTES,
                         arena->tenants[place].rows * ROW_BYTES);
        header->first_row = (float)arena->end;
        arena->end += arena->tenants[place].rows;
    }
    mote_buffer_write(&packed, 0, arena->headers, sizeof arena->headers);
    mote_arena_bind(gpu);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, packed.name);
    mote_buffer_free(gpu, &arena->buffer);
    arena->buffer = packed;
    return MOTE_OK;
}

static MoteStatus make_room(MoteGpu *gpu, size_t rows) {
    const MoteArena *arena = gpu->arena;
    if ((arena->end + rows) * ROW_BYTES <= arena->buffer.bytes) return MOTE_OK;
    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    size_t most = MOTE_MIN((size_t)texels / ROW_TEXELS, (size_t)MAX_ROWS);
    size_t needed = HEADER_ROWS + arena->in_use + rows;
    if (needed <= most) return repack(gpu, MOTE_MIN(needed + arena->in_use / 2, most));
    return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "a world's fields and meshes may take %zu MB on %s, and these need %zu",
                     most * ROW_BYTES >> 20, gpu->context.renderer, needed * ROW_BYTES >> 20);
}

/* If there is no memory for a smaller buffer, the large one serves. */
static void give_back_room(MoteGpu *gpu) {
    const MoteArena *arena = gpu->arena;
    if (arena->in_use == 0) {
        mote_arena_free(gpu);
    } else if ((HEADER_ROWS + 2 * arena->in_use) * ROW_BYTES <= arena->buffer.bytes) {
        (void)repack(gpu, HEADER_ROWS + arena->in_use);
    }
}

/* For bytes that a queued dispatch may still read: see stream.h. */
static MoteStatus overwrite(MoteGpu *gpu, size_t offset, const void *data, size_t bytes) {
    MoteSlice slice;
    MOTE_TRY(mote_stream_send(gpu, data, bytes, &slice));
    mote_buffer_copy(&(MoteBuffer){.name = slice.buffer}, slice.offset, &gpu->arena->buffer, offset, bytes);
    return MOTE_OK;
}

static MoteStatus move_in(MoteGpu *gpu, uint32_t place, const MoteResource *resource) {
    MoteArena *arena = gpu->arena;
    size_t rows = (resource->texels + ROW_TEXELS - 1) / ROW_TEXELS;
    MOTE_TRY(make_room(gpu, rows));
    Header header = {.first_row = (float)arena->end};
    for (int axis = 0; axis < 3; axis++) {
        header.size[axis] = (float)resource->size[axis];
        header.low[axis] = resource->low[axis];
        header.high[axis] = resource->high[axis];
    }
    MOTE_TRY(overwrite(gpu, place * sizeof header, &header, sizeof header));
    mote_buffer_write(&arena->buffer, arena->end * ROW_BYTES, resource->floats, resource->texels * TEXEL_BYTES);
    arena->end += rows;
    arena->in_use += rows - arena->tenants[place].rows;
    arena->headers[place] = header;
    arena->tenants[place] = (Tenant){.rows = rows, .edits = resource->edits};
    return MOTE_OK;
}

MoteStatus mote_arena_replace(MoteGpu *gpu, uint32_t place, const MoteResource *resource) {
    MoteStatus status = move_in(gpu, place, resource);
    give_back_room(gpu);
    return status;
}

MoteStatus mote_arena_add(MoteGpu *gpu, const MoteResource *resource, uint32_t *place) {
    if (!gpu->arena) {
        gpu->arena = calloc(1, sizeof *gpu->arena);
        if (!gpu->arena) return MOTE_FAIL_MEMORY();
        glGenTextures(1, &gpu->arena->texture);
        gpu->objects++;
    }
    for (*place = 0; *place < MAX_PLACES; ++*place) {
        if (gpu->arena->tenants[*place].rows == 0) return mote_arena_replace(gpu, *place, resource);
    }
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a world can use %d fields and meshes at once", MAX_PLACES);
}

MoteStatus mote_arena_send_edits(MoteGpu *gpu, uint32_t place, const MoteResource *resource) {
    Tenant *tenant = &gpu->arena->tenants[place];
    size_t start = (size_t)gpu->arena->headers[place].first_row * ROW_BYTES;
    size_t patches = tenant->edits == resource->edits ? 0 : mote_resource_patches(resource);
    for (size_t patch = 0; patch < patches; patch++) {
        if (resource->patch_edits[patch] <= tenant->edits) continue;
        size_t first = patch * MOTE_PATCH_TEXELS;
        for (size_t next = patch + 1; next < patches && next <= patch + 1 + BRIDGED_PATCHES; next++) {
            if (resource->patch_edits[next] > tenant->edits) patch = next;
        }
        size_t texels = MOTE_MIN((patch + 1) * MOTE_PATCH_TEXELS, resource->texels) - first;
        MOTE_TRY(overwrite(gpu, start + first * TEXEL_BYTES, resource->floats + first * MOTE_TEXEL_FLOATS,
                           texels * TEXEL_BYTES));
    }
    tenant->edits = resource->edits;
    return MOTE_OK;
}

uint32_t mote_arena_triangles(const MoteGpu *gpu, uint32_t place) {
    return gpu->arena ? (uint32_t)gpu->arena->headers[place].size[0] : 0;
}

size_t mote_arena_count_once(MoteGpu *gpu, uint32_t place, uint64_t count) {
    Tenant *tenant = gpu->arena && place < MAX_PLACES ? &gpu->arena->tenants[place] : NULL;
    if (!tenant || tenant->counted == count) return 0;
    tenant->counted = count;
    return tenant->rows * ROW_BYTES;
}

void mote_arena_remove(MoteGpu *gpu, uint32_t place) {
    gpu->arena->in_use -= gpu->arena->tenants[place].rows;
    gpu->arena->tenants[place] = (Tenant){0};
    give_back_room(gpu);
}
