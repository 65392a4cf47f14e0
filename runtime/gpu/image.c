#include "runtime/gpu/image.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "runtime/gpu/stb.h"

MoteStatus mote_image_create(MoteImage *image, int width, int height) {
    if (width < 1 || height < 1 || width > MOTE_MAX_IMAGE_SIDE || height > MOTE_MAX_IMAGE_SIDE) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "an image's sides must be from 1 to %d pixels", MOTE_MAX_IMAGE_SIDE);
    }
    *image = (MoteImage){width, height, calloc((size_t)width * (size_t)height, 4)};
    return image->pixels ? MOTE_OK : MOTE_FAIL_MEMORY();
}

MoteStatus mote_image_decode(MoteImage *image, const void *bytes, size_t count) {
    if (count > INT_MAX) return MOTE_FAIL(MOTE_BAD_IMAGE, "is too large");
    image->pixels = stbi_load_from_memory(bytes, (int)count, &image->width, &image->height, NULL, 4);
    if (image->pixels && image->width > 0 && image->height > 0) return MOTE_OK;
    const char *reason = image->pixels ? "no pixels" : stbi_failure_reason();
    mote_image_free(image);
    return MOTE_FAIL(MOTE_BAD_IMAGE, "is corrupt, or is not a PNG, JPEG, TGA or BMP of up to %d pixels a side (%s)",
                     MOTE_MAX_IMAGE_SIDE, reason && *reason ? reason : "cut short");
}

MoteStatus mote_image_encode(const MoteImage *image, void (*write)(void *user, void *bytes, int count), void *user) {
    int written = stbi_write_png_to_func(write, user, image->width, image->height, 4, image->pixels, 0);
    return written ? MOTE_OK : MOTE_FAIL_MEMORY();
}

void mote_image_free(MoteImage *image) {
    free(image->pixels);
    *image = (MoteImage){0};
}

float mote_srgb_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

uint8_t mote_linear_to_srgb_byte(float value) {
    if (!(value > 0)) return 0;
    if (value >= 1) return 255;
    float encoded = value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
    return (uint8_t)lrintf(encoded * 255);
}
