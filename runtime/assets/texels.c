#include "runtime/assets/texels.h"

#include <math.h>
#include <string.h>

#include "runtime/base/array.h"

/* The texels of one cell, at all of its levels of detail. */
static size_t cell_texels(MoteCells cells) {
    size_t texels = 1;
    for (int width = cells.width, height = cells.height; width > 1 || height > 1; width /= 2, height /= 2)
        texels += (size_t)MOTE_MAX(width, 1) * (size_t)MOTE_MAX(height, 1);
    return texels;
}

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

/* The byte for each of this many even steps from 0 to 1. The darkest byte of sRGB spans ten of them. */
enum { STEPS = UINT16_MAX };

static float value_of_byte(float byte, bool is_srgb) { return is_srgb ? mote_srgb_to_linear(byte / 255) : byte / 255; }

static void list_bytes(uint8_t *bytes, bool is_srgb) {
    size_t first = 0;
    for (int byte = 0; byte < 256; byte++) {
        size_t end = byte < 255 ? (size_t)ceilf(value_of_byte((float)byte + 0.5F, is_srgb) * STEPS) : STEPS + 1;
        memset(bytes + first, byte, end - first);
        first = end;
    }
}

/* Gives the end of what it has written. */
static uint8_t *write_levels(float *values, int width, int height, const uint8_t *bytes, uint8_t *texels) {
    for (;;) {
        const float *end = values + 4 * (size_t)width * (size_t)height;
        for (const float *value = values; value < end; value += 4) {
            for (int c = 0; c < 3; c++) *texels++ = bytes[(int)(MOTE_MIN(value[c], 1) * STEPS + 0.5F)];
            *texels++ = (uint8_t)(value[3] * 255 + 0.5F);
        }
        if (width == 1 && height == 1) return texels;
        width = halve(values, height, width, 4);
        height = halve(values, 1, height, 4 * (size_t)width);
    }
}

/* It takes in a texel more on each side, which a filter reaches. Across an oblong cell, the coarser levels spread
 * further than a sprite allows for, so all of that side is kept. */
static MoteOutline outline_of(const float *values, MoteCells cells) {
    int low[2] = {cells.width, cells.height};
    int high[2] = {0, 0};
    for (int y = 0; y < cells.height; y++) {
        for (int x = 0; x < cells.width; x++, values += 4) {
            if (values[0] + values[1] + values[2] + values[3] == 0) continue;
            low[0] = MOTE_MIN(low[0], x - 1);
            low[1] = MOTE_MIN(low[1], y - 1);
            high[0] = MOTE_MAX(high[0], x + 2);
            high[1] = y + 2;
        }
    }
    MoteOutline outline;
    for (int axis = 0; axis < 2; axis++) {
        int side = axis ? cells.height : cells.width;
        if (5 * side < 4 * MOTE_MAX(cells.width, cells.height)) {
            low[axis] = 0;
            high[axis] = side;
        }
        outline.sides[axis] = (uint8_t)(MOTE_MAX(MOTE_MIN(low[axis], high[axis]), 0) * 255 / side);
        outline.sides[2 + axis] = (uint8_t)((MOTE_MIN(high[axis], side) * 255 + side - 1) / side);
    }
    return outline;
}

/* As `brightness_of` in shaders/render/materials/point.glsl. Found before any filtering, it keeps its mean at every
 * level of detail. */
static float brightness_of(const uint8_t *pixel) {
    float grey = 0.2126F * (float)pixel[0] + 0.7152F * (float)pixel[1] + 0.0722F * (float)pixel[2];
    return grey / 255 * (float)pixel[3] / 255;
}

/* Premultiplying before any filtering keeps the colour of clear texels out of the picture. */
static MoteStatus write_cells(const MoteImage *image, MoteCells cells, MoteTexelMeaning meaning, uint8_t *texels,
                              MoteOutline *outlines) {
    float linear[256];
    for (int i = 0; i < 256; i++) linear[i] = value_of_byte((float)i, mote_texels_are_colors(meaning));
    uint8_t bytes[STEPS + 1];
    list_bytes(bytes, mote_texels_are_colors(meaning));
    float *values = calloc((size_t)cells.width * (size_t)cells.height, 4 * sizeof *values);
    if (!values) return MOTE_FAIL_MEMORY();

    for (size_t cell = 0; cell < (size_t)cells.columns * cells.rows; cell++) {
        size_t left = mote_cell_start(cell % cells.columns, image->width, cells.columns);
        size_t top = mote_cell_start(cell / cells.columns, image->height, cells.rows);
        float *value = values;
        for (size_t y = top; y < top + (size_t)cells.height; y++) {
            const uint8_t *pixel = image->pixels + (y * (size_t)image->width + left) * 4;
            for (int x = 0; x < cells.width; x++, pixel += 4, value += 4) {
                value[3] = (float)pixel[3] / 255;
                for (int c = 0; c < 3; c++)
                    value[c] = linear[pixel[c]] * (meaning == MOTE_TEXELS_STRAIGHT ? value[3] : 1);
                if (meaning == MOTE_TEXELS_BRIGHTNESS) value[0] = value[1] = value[2] = value[3] = brightness_of(pixel);
            }
        }
        outlines[cell] = outline_of(values, cells);
        texels = write_levels(values, cells.width, cells.height, bytes, texels);
    }
    free(values);
    return MOTE_OK;
}

MoteStatus mote_texels_decode(const void *file, size_t bytes, MoteCells cells, MoteTexelMeaning meaning,
                              uint8_t **texels, MoteOutline *outlines) {
    MoteImage image = {0};
    MOTE_TRY(mote_image_decode(&image, file, bytes));
    *texels = malloc(cell_texels(cells) * cells.columns * cells.rows * 4);
    MoteStatus status = *texels ? write_cells(&image, cells, meaning, *texels, outlines) : MOTE_FAIL_MEMORY();
    mote_image_free(&image);
    return status;
}
