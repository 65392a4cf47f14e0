/* Turns an image file into the texels of a sprite texture: linear light, premultiplied, as RGBA in four bytes.
 * Colours are encoded as sRGB, which the GPU undoes before it filters them. */
#pragma once

#include <stdbool.h>

#include "runtime/assets/image.h"

/* The cells of an atlas. An image that is not one has a single cell. */
typedef struct MoteCells {
    int width, height; /* of each */
    uint32_t columns, rows;
} MoteCells;

typedef enum MoteTexelMeaning {
    MOTE_TEXELS_STRAIGHT,
    MOTE_TEXELS_PREMULTIPLIED,
    MOTE_TEXELS_DATA,       /* a normal map: its bytes are not colours */
    MOTE_TEXELS_BRIGHTNESS, /* a mask: each channel gets the grey that a paint program shows over black */
} MoteTexelMeaning;

static inline bool mote_texels_are_colors(MoteTexelMeaning meaning) { return meaning < MOTE_TEXELS_DATA; }

/* Where the numbered one of `parts` equal stretches of a side starts, to the nearest texel. */
static inline size_t mote_cell_start(size_t number, int side, size_t parts) {
    return (2 * number * (size_t)side + parts) / (2 * parts);
}

/* The rectangle of a cell that is not clear, in 255ths from its top left: left, top, right and bottom. */
typedef struct MoteOutline {
    uint8_t sides[4];
} MoteOutline;

/* Gives each cell in turn, with its levels from the finest to a single texel, for the caller to free. It fills in an
 * outline for each cell too. */
MoteStatus mote_texels_decode(const void *file, size_t bytes, MoteCells cells, MoteTexelMeaning meaning,
                              uint8_t **texels, MoteOutline *outlines);
