#include "runtime/gpu/gl/textures.h"

#include <stdio.h>
#include <string.h>

#include "runtime/gpu/gl/driver/texture_storage.h"
#include "runtime/gpu/gl/transfers.h"
#include "runtime/os/workers.h"

enum { BAND_TEXELS = 1 << 16 };

/* Where an upload has got to. */
typedef struct Progress {
    uint32_t cell;
    int level, row;
    size_t texel;
} Progress;

/* A texture's file, on its way to becoming texels. */
typedef struct MoteDecoding {
    MoteTask task;
    bool is_on_worker;
    MoteCells cells;
    MoteTexelMeaning meaning;
    MoteStatus status;
    char failure[256];
    uint8_t *texels;
    MoteOutline *outlines;
    Progress next;
    size_t bytes;
    char file[];
} Decoding;

static void decode(MoteTask *task) {
    Decoding *decoding = (Decoding *)task;
    decoding->status = mote_texels_decode(decoding->file, decoding->bytes, decoding->cells, decoding->meaning,
                                          &decoding->texels, decoding->outlines);
    if (decoding->status != MOTE_OK) (void)snprintf(decoding->failure, sizeof decoding->failure, "%s", mote_failure());
}

static void free_decoding(MoteTask *task) {
    free(((Decoding *)task)->texels);
    free(((Decoding *)task)->outlines);
    free(task);
}

static MoteStatus start_decoding(const MoteGpu *gpu, MoteTexture *texture, MoteCells cells, const void *file,
                                 size_t bytes) {
    Decoding *decoding = texture->decoding = malloc(sizeof *decoding + bytes);
    if (!decoding) return MOTE_FAIL_MEMORY();
    *decoding = (Decoding){.task = {decode, free_decoding},
                           .cells = cells,
                           .meaning = (MoteTexelMeaning)texture->key.meaning,
                           .bytes = bytes};
    decoding->outlines = calloc((size_t)cells.columns * cells.rows, sizeof(MoteOutline));
    if (!decoding->outlines) return MOTE_FAIL_MEMORY();
    memcpy(decoding->file, file, bytes);
    decoding->is_on_worker = !gpu->context.software && mote_task_start(&decoding->task);
    if (!decoding->is_on_worker) decode(&decoding->task);
    return MOTE_OK;
}

/* Sends some rows of one level of one cell. */
static void upload_next_band(MoteTexture *texture) {
    Decoding *decoding = texture->decoding;
    MoteCells cells = decoding->cells;
    Progress *next = &decoding->next;
    int width = MOTE_MAX(cells.width >> next->level, 1);
    int height = MOTE_MAX(cells.height >> next->level, 1);
    int rows = MOTE_MIN(height - next->row, BAND_TEXELS / width + 1);
    mote_texture_bind(texture, UNIT_SPRITES);
    mote_transfers_prepare_uploads();
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, next->level, 0, next->row, (GLint)next->cell, width, rows, 1, GL_RGBA,
                    GL_UNSIGNED_BYTE, decoding->texels + 4 * next->texel);
    next->texel += (size_t)width * (size_t)rows;
    next->row = (next->row + rows) % height;
    if (next->row > 0) return;
    next->level = width > 1 || height > 1 ? next->level + 1 : 0;
    if (next->level > 0 || ++next->cell < cells.columns * cells.rows) return;
    texture->outlines = decoding->outlines;
    decoding->outlines = NULL;
    mote_task_abandon(&decoding->task);
    texture->decoding = NULL;
}

bool mote_texture_poll(MoteGpu *gpu, MoteTexture *texture) {
    if (!texture || !texture->decoding) return true;
    if (texture->decoding->is_on_worker && !mote_task_is_done(&texture->decoding->task)) return false;
    if (texture->decoding->status != MOTE_OK) return true;
    while (texture->decoding && mote_gpu_has_time_to_load(gpu)) upload_next_band(texture);
    return !texture->decoding;
}

MoteStatus mote_texture_finish(MoteTexture *texture) {
    Decoding *decoding = texture ? texture->decoding : NULL;
    if (decoding && decoding->is_on_worker) mote_task_wait(&decoding->task);
    if (decoding && decoding->status != MOTE_OK) return MOTE_FAIL(decoding->status, "%s", decoding->failure);
    while (texture && texture->decoding) upload_next_band(texture);
    return MOTE_OK;
}

static MoteCells cells_of(MoteTextureKey key, int width, int height) {
    return (MoteCells){width / (int)key.columns, height / (int)key.rows, key.columns, key.rows};
}

/* With its mipmaps. */
static size_t bytes_of(MoteCells cells, GLenum format) {
    size_t texels = (size_t)cells.width * (size_t)cells.height * cells.columns * cells.rows;
    return texels * (format == GL_RGBA16F ? 8 : 4) / 3 * 4;
}

static GLenum format_of(MoteTextureKey key, bool is_deep) {
    if (is_deep) return GL_RGBA16F;
    return mote_texels_are_colors((MoteTexelMeaning)key.meaning) ? GL_SRGB8_ALPHA8 : GL_RGBA8;
}

static void free_storage(MoteGpu *gpu, MoteTexture *texture) {
    if (!texture->name) return;
    glDeleteTextures(1, &texture->name);
    gpu->bytes -= texture->bytes;
    gpu->objects--;
}

MoteStatus mote_texture_resize(MoteGpu *gpu, MoteTexture *texture, int width, int height, bool is_deep) {
    MoteTextureKey key = texture->key;
    MoteCells cells = cells_of(key, width, height);
    GLenum format = format_of(key, is_deep);
    if (format == texture->format && cells.width == texture->cells.width && cells.height == texture->cells.height)
        return MOTE_OK;
    int layers = (int)(key.columns * key.rows);
    int side = MOTE_MAX(cells.width, cells.height);
    if (cells.width < 1 || cells.height < 1) {
        return MOTE_FAIL(MOTE_BAD_IMAGE, "is %dx%d pixels, too small for an atlas of %ux%u cells", width, height,
                         key.columns, key.rows);
    }
    if (side > gpu->context.texture_size || layers > gpu->context.texture_layers) {
        return MOTE_FAIL(MOTE_BAD_IMAGE, "is past this GPU's limit of %d cells of %d pixels a side",
                         gpu->context.texture_layers, gpu->context.texture_size);
    }
    size_t bytes = bytes_of(cells, format);
    MOTE_TRY(mote_gpu_afford(gpu, (double)bytes));

    int levels = 1;
    while (side >> levels) levels++;
    GLuint name = 0;
    mote_state_guard_set_errors_aside();
    glGenTextures(1, &name);
    mote_bind_texture(UNIT_SPRITES, GL_TEXTURE_2D_ARRAY, name);
    mote_allocate_texture_array(format, levels, cells.width, cells.height, layers);
    MoteStatus status = mote_gpu_check_allocation(bytes);
    if (status != MOTE_OK) {
        glDeleteTextures(1, &name);
        return status;
    }
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, key.nearest ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, key.nearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, key.repeats & 1 ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, key.repeats & 2 ? GL_REPEAT : GL_CLAMP_TO_EDGE);

    free_storage(gpu, texture);
    texture->name = name;
    texture->format = format;
    texture->cells = cells;
    texture->bytes = bytes;
    gpu->bytes += bytes;
    gpu->objects++;
    return MOTE_OK;
}

/* What a host's texture shows may change at any time, so nothing is trimmed from it. */
static MoteStatus start_for_host(MoteGpu *gpu, MoteTexture *texture) {
    MoteTextureKey key = texture->key;
    MOTE_TRY(mote_texture_resize(gpu, texture, (int)key.columns, (int)key.rows, false));
    size_t cells = (size_t)key.columns * key.rows;
    texture->outlines = malloc(cells * sizeof(MoteOutline));
    if (!texture->outlines) return MOTE_FAIL_MEMORY();
    for (size_t i = 0; i < cells; i++) texture->outlines[i] = (MoteOutline){{0, 0, 255, 255}};
    return MOTE_OK;
}

static MoteStatus start(MoteGpu *gpu, MoteTexture *texture, const void *file, size_t file_bytes) {
    if (texture->key.host) return start_for_host(gpu, texture);
    int width = 0;
    int height = 0;
    MOTE_TRY(mote_image_measure(file, file_bytes, &width, &height));
    MOTE_TRY(mote_texture_resize(gpu, texture, width, height, false));
    return start_decoding(gpu, texture, texture->cells, file, file_bytes);
}

static MoteTexture *find(const MoteGpu *gpu, MoteTextureKey key) {
    MoteTexture *cached = gpu->textures;
    while (cached && memcmp(&cached->key, &key, sizeof key) != 0) cached = cached->next;
    return cached;
}

MoteStatus mote_texture_cost(const MoteGpu *gpu, MoteTextureKey key, const void *file, size_t bytes, double *cost) {
    int width = 0;
    int height = 0;
    if (!key.host && !find(gpu, key)) MOTE_TRY(mote_image_measure(file, bytes, &width, &height));
    *cost = (double)bytes_of(cells_of(key, width, height), format_of(key, false));
    return MOTE_OK;
}

size_t mote_texture_count_once(MoteTexture *texture, uint64_t count) {
    if (texture->counted == count) return 0;
    texture->counted = count;
    return texture->bytes;
}

MoteStatus mote_texture_acquire(MoteGpu *gpu, MoteTextureKey key, const void *file, size_t bytes,
                                MoteTexture **texture) {
    MoteTexture *cached = find(gpu, key);
    if (cached) {
        cached->users++;
        *texture = cached;
        return MOTE_OK;
    }

    MoteTexture *made = malloc(sizeof *made);
    if (!made) return MOTE_FAIL_MEMORY();
    *made = (MoteTexture){.key = key, .users = 1, .next = gpu->textures};
    gpu->textures = made;
    MoteStatus status = start(gpu, made, file, bytes);
    if (status == MOTE_OK) {
        *texture = made;
    } else {
        mote_texture_release(gpu, made);
    }
    return status;
}

void mote_texture_release(MoteGpu *gpu, MoteTexture *texture) {
    if (!texture || --texture->users > 0) return;
    MoteTexture **link = &gpu->textures;
    while (*link != texture) link = &(*link)->next;
    *link = texture->next;
    free_storage(gpu, texture);
    mote_task_abandon((MoteTask *)texture->decoding);
    free(texture->outlines);
    free(texture);
}

void mote_texture_bind(const MoteTexture *texture, GLuint unit) {
    mote_bind_texture(unit, GL_TEXTURE_2D_ARRAY, texture->name);
}

GLuint mote_gpu_plain_sampler(MoteGpu *gpu) {
    if (gpu->depth_sampler) return gpu->depth_sampler;
    glGenSamplers(1, &gpu->depth_sampler);
    glSamplerParameteri(gpu->depth_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(gpu->depth_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gpu->objects++;
    return gpu->depth_sampler;
}

const void *mote_texture_outlines(const MoteTexture *texture, size_t *bytes) {
    *bytes = sizeof(MoteOutline) * texture->key.columns * texture->key.rows;
    return texture->outlines;
}

float mote_texture_coarsest_level(const MoteTexture *texture) {
    return texture ? log2f((float)texture->cells.width * (float)texture->cells.height) / 2 : 0;
}
