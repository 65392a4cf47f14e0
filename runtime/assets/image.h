/* Pictures in the CPU's memory, and the sRGB transfer function. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/base/status.h"

enum { MOTE_MAX_IMAGE_SIDE = 16384 };

/* RGBA, a byte each, sRGB, with straight alpha, from the top left. */
typedef struct MoteImage {
    int width, height;
    uint8_t *pixels;
} MoteImage;

/* Starts out clear. */
MoteStatus mote_image_create(MoteImage *image, int width, int height);

/* Whether the bytes start as a PNG, JPEG, TGA or BMP file does. */
bool mote_is_image(const void *bytes, size_t count);

/* From the bytes of such a file, turned as a viewer shows it. A failure's sentence follows the file's name. */
MoteStatus mote_image_decode(MoteImage *image, const void *bytes, size_t count);

/* Gives the size that decoding would, with no room taken for pixels. */
MoteStatus mote_image_measure(const void *bytes, size_t count, int *width, int *height);

/* The same file as greys of 16 bits, with no gamma applied or removed, for the caller to free. */
MoteStatus mote_image_decode_greys(const void *bytes, size_t count, uint16_t **greys);

/* Hands the bytes of a PNG file to `write`, in one call, from which it must return. */
MoteStatus mote_image_encode(const MoteImage *image, void (*write)(void *user, void *bytes, int count), void *user);

void mote_image_free(MoteImage *image);

/* Replaces the pixels under `source`, whose top left goes at x, y. What falls outside is left out. */
void mote_image_paste(MoteImage *image, const MoteImage *source, int x, int y);

/* Where whatever shows a picture will mix it with what is behind: in linear light, or on the sRGB bytes. */
typedef enum MoteBlendSpace { MOTE_BLEND_SPACE_LINEAR, MOTE_BLEND_SPACE_SRGB } MoteBlendSpace;

/* These take a premultiplied colour and its cover. Light that the cover cannot carry raises alpha just enough. */
void mote_pixel_from_light(const float stored[4], MoteBlendSpace space, uint8_t pixel[4]);
void mote_pixel_from_srgb(const float stored[4], uint8_t pixel[4]);

/* Divides its colour by its alpha. */
void mote_pixel_unpremultiply(uint8_t pixel[4]);

float mote_srgb_to_linear(float value);
