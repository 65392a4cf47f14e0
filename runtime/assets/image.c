#include "runtime/assets/image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/assets/stb.h"
#include "runtime/base/array.h"

MoteStatus mote_image_create(MoteImage *image, int width, int height) {
    if (width < 1 || height < 1 || width > MOTE_MAX_IMAGE_SIDE || height > MOTE_MAX_IMAGE_SIDE) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "an image's sides must be from 1 to %d pixels", MOTE_MAX_IMAGE_SIDE);
    }
    *image = (MoteImage){width, height, calloc((size_t)width * (size_t)height, 4)};
    return image->pixels ? MOTE_OK : MOTE_FAIL_MEMORY();
}

MoteStatus mote_image_encode(const MoteImage *image, void (*write)(void *user, void *bytes, int count), void *user) {
    return stbi_write_png_to_func(write, user, image->width, image->height, 4, image->pixels, 0) ? MOTE_OK
                                                                                                 : MOTE_FAIL_MEMORY();
}

void mote_image_free(MoteImage *image) {
    free(image->pixels);
    *image = (MoteImage){0};
}

void mote_image_paste(MoteImage *image, const MoteImage *source, int x, int y) {
    int left = MOTE_MAX(x, 0);
    int right = MOTE_MIN(x + source->width, image->width);
    int top = MOTE_MAX(y, 0);
    int rows = MOTE_MIN(y + source->height, image->height) - top;
    for (int i = 0; i < rows && left < right; i++) {
        /* In this order, an image that is pasted on itself has each row read before it is written. */
        int row = y > 0 ? top + rows - 1 - i : top + i;
        memmove(image->pixels + ((size_t)row * (size_t)image->width + (size_t)left) * 4,
                source->pixels + ((size_t)(row - y) * (size_t)source->width + (size_t)(left - x)) * 4,
                (size_t)(right - left) * 4);
    }
}

void mote_pixel_unpremultiply(uint8_t pixel[4]) {
    int alpha = pixel[3];
    for (int c = 0; c < 3 && alpha; c++) pixel[c] = (uint8_t)MOTE_MIN((pixel[c] * 255 + alpha / 2) / alpha, 255);
}

float mote_srgb_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

/* NaN gives 0. */
static float saturate(float value) { return value > 0 ? MOTE_MIN(value, 1) : 0; }

static float to_srgb(float light) {
    if (light >= 1) return 1;
    return light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}

static uint8_t to_byte(float value) { return (uint8_t)lrintf(saturate(value) * 255); }

static float peak_of(const float color[3]) {
    return fmaxf(saturate(color[0]), fmaxf(saturate(color[1]), saturate(color[2])));
}

/* Alpha is rounded before the colour is divided by it, and upwards where it carries light. So the colour makes up for
 * alpha's coarse steps, and a faint glow shows no bands. */
static uint8_t least_alpha(const float stored[4]) {
    const float rounding_error = 0.01F;
    uint8_t for_light = (uint8_t)ceilf(peak_of(stored) * 255 - rounding_error);
    uint8_t for_cover = to_byte(stored[3]);
    return MOTE_MAX(for_light, for_cover);
}

void mote_pixel_from_srgb(const float stored[4], uint8_t pixel[4]) {
    pixel[3] = least_alpha(stored);
    for (int c = 0; c < 3; c++) pixel[c] = pixel[3] ? to_byte(stored[c] * (255.0F / (float)pixel[3])) : 0;
}

/* The colour is what shows over black, and the cover is how little of a change to white behind it gets through. */
static void encode_for_srgb_blending(const float stored[4], float encoded[4]) {
    encoded[3] = 0;
    for (int c = 0; c < 3; c++) {
        float light = saturate(stored[c]);
        encoded[c] = to_srgb(light);
        encoded[3] = fmaxf(encoded[3], 1 - (to_srgb(light + 1 - saturate(stored[3])) - encoded[c]));
    }
}

void mote_pixel_from_light(const float stored[4], MoteBlendSpace space, uint8_t pixel[4]) {
    if (space == MOTE_BLEND_SPACE_SRGB) {
        float encoded[4];
        encode_for_srgb_blending(stored, encoded);
        mote_pixel_from_srgb(encoded, pixel);
        return;
    }
    pixel[3] = least_alpha(stored);
    for (int c = 0; c < 3; c++) pixel[c] = pixel[3] ? to_byte(to_srgb(stored[c] * (255.0F / (float)pixel[3]))) : 0;
}
