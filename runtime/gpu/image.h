/* Pictures in the CPU's memory, and the sRGB transfer function. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "runtime/status.h"

enum { MOTE_MAX_IMAGE_SIDE = 16384 };

/* RGBA, a byte each, sRGB, with straight alpha, from the top left. */
typedef struct MoteImage {
    int width, height;
    uint8_t *pixels;
} MoteImage;

/* Starts out clear. */
MoteStatus mote_image_create(MoteImage *image, int width, int height);

/* From the bytes of a PNG, JPEG, TGA or BMP file. */
MoteStatus mote_image_decode(MoteImage *image, const void *bytes, size_t count);

/* Hands the bytes of a PNG file to `write`, in one call. */
MoteStatus mote_image_encode(const MoteImage *image, void (*write)(void *user, void *bytes, int count), void *user);

void mote_image_free(MoteImage *image);

float mote_srgb_to_linear(float value);
uint8_t mote_linear_to_srgb_byte(float value);
