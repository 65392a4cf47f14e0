#include "runtime/gpu/gl/textures.h"

#include <string.h>

#include "runtime/assets/image.h"
#include "runtime/gpu/gl/transfers.h"

enum { TEXEL_BYTES = 8 };

struct MoteTexture {
    MoteTextureKey key;
    GLuint name;
    size_t bytes;
    uint32_t users;
    uint64_t counted;
    MoteTexture *next;
};

typedef struct Cells {
    int width, height, count;
} Cells;

/* Halves one side of a picture in place. Each new texel is the mean of the stretch that it covers, so that an odd side
 * loses no light, as it does under a driver's own filter. A row is `width` runs of `run` floats. */
static int halve(float *values, int rows, int width, size_t run) {
    int half = MOTE_MAX(width / 2, 1);
    for (size_t row = 0; row < (size_t)rows && half < width; row++) {
        const float *from = values + row * (size_t)width * run;
        for (int x = 0; x < half; x++) {
            float *to = values + (row * (size_t)half + (size_t)x) * run;
            const float *a = from + 2 * (size_t)x * run;
            const float *c = a + (width % 2 ? 2 * run : run);
            float first = width % 2 ? (float)(half - x) / (float)width : 0.5F;
            float last = width % 2 ? (float)(x + 1) / (float)width : 0;
            for (size_t i = 0; i < run; i++) to[i] = a[i] * first + a[run + i] * (1 - first - last) + c[i] * last;
        }
    }
    return half;
}

static void upload_levels(float *texels, int cell, int width, int height) {
    for (int level = 0;; level++) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, cell, width, height, 1, GL_RGBA, GL_FLOAT, texels);
        if (width == 1 && height == 1) return;
        width = halve(texels, height, width, 4);
        height = halve(texels, 1, height, 4 * (size_t)width);
    }
}

/* Where the numbered one of `parts` equal stretches of a side starts, to the nearest texel. */
static size_t cell_start(size_t number, int side, size_t parts) {
    return (2 * number * (size_t)side + parts) / (2 * parts);
}

/* Premultiplying before any filtering keeps the colour of clear texels out of the picture. */
static MoteStatus upload_cells(const MoteImage *image, MoteTextureKey key, Cells cells) {
    float linear[256];
    for (int i = 0; i < 256; i++) linear[i] = key.is_data ? (float)i / 255 : mote_srgb_to_linear((float)i / 255);
    float *texels = calloc((size_t)cells.width * (size_t)cells.height, sizeof(vec4));
    if (!texels) return MOTE_FAIL_MEMORY();

    for (int cell = 0; cell < cells.count; cell++) {
        size_t left = cell_start((size_t)cell % key.columns, image->width, key.columns);
        size_t top = cell_start((size_t)cell / key.columns, image->height, key.rows);
        float *texel = texels;
        for (size_t y = top; y < top + (size_t)cells.height; y++) {
            const uint8_t *pixel = image->pixels + (y * (size_t)image->width + left) * 4;
            for (int x = 0; x < cells.width; x++, pixel += 4, texel += 4) {
                texel[3] = (float)pixel[3] / 255;
                for (int c = 0; c < 3; c++)
                    texel[c] = linear[pixel[c]] * (key.premultiplied || key.is_data ? 1 : texel[3]);
            }
        }
        upload_levels(texels, cell, cells.width, cells.height);
    }
    free(texels);
    return MOTE_OK;
}

static Cells cells_of(MoteTextureKey key, int width, int height) {
    return (Cells){width / (int)key.columns, height / (int)key.rows, (int)(key.columns * key.rows)};
}

/* With its mipmaps. */
static size_t bytes_of(Cells cells) {
    return (size_t)cells.width * (size_t)cells.height * (size_t)cells.count * TEXEL_BYTES / 3 * 4;
}

static MoteStatus fill(MoteGpu *gpu, MoteTexture *texture, const MoteImage *image) {
    MoteTextureKey key = texture->key;
    Cells cells = cells_of(key, image->width, image->height);
    int side = MOTE_MAX(cells.width, cells.height);
    if (cells.width < 1 || cells.height < 1) {
        return MOTE_FAIL(MOTE_BAD_IMAGE, "is %dx%d pixels, too small for an atlas of %ux%u cells", image->width,
                         image->height, key.columns, key.rows);
    }
    if (side > gpu->context.texture_size || cells.count > gpu->context.texture_layers) {
        return MOTE_FAIL(MOTE_BAD_IMAGE, "is past this GPU's limit of %d cells of %d pixels a side",
                         gpu->context.texture_layers, gpu->context.texture_size);
    }
    size_t bytes = bytes_of(cells);
    MOTE_TRY(mote_gpu_afford(gpu, (double)bytes));

    int levels = 1;
    while (side >> levels) levels++;
    mote_state_guard_set_errors_aside();
    glGenTextures(1, &texture->name);
    texture->bytes = bytes;
    gpu->bytes += bytes;
    gpu->objects++;
    mote_texture_bind(texture);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, levels, GL_RGBA16F, cells.width, cells.height, cells.count);
    MOTE_TRY(mote_gpu_check_allocation(bytes));
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, key.nearest ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, key.nearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, key.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, key.repeats > 1 ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    mote_transfers_prepare_uploads();
    return upload_cells(image, key, cells);
}

static MoteTexture *find(const MoteGpu *gpu, MoteTextureKey key) {
    MoteTexture *cached = gpu->textures;
    while (cached && memcmp(&cached->key, &key, sizeof key) != 0) cached = cached->next;
    return cached;
}

MoteStatus mote_texture_cost(const MoteGpu *gpu, MoteTextureKey key, const void *file, size_t bytes, double *cost) {
    int width = 0;
    int height = 0;
    if (!find(gpu, key)) MOTE_TRY(mote_image_measure(file, bytes, &width, &height));
    *cost = (double)bytes_of(cells_of(key, width, height));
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
    MoteImage image = {0};
    MoteStatus status = mote_image_decode(&image, file, bytes);
    if (status == MOTE_OK) status = fill(gpu, made, &image);
    mote_image_free(&image);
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
    if (texture->name) {
        glDeleteTextures(1, &texture->name);
        gpu->bytes -= texture->bytes;
        gpu->objects--;
    }
    free(texture);
}

void mote_texture_bind(const MoteTexture *texture) {
    mote_bind_texture(texture->key.is_data ? UNIT_NORMALS : UNIT_SPRITE, GL_TEXTURE_2D_ARRAY, texture->name);
}
