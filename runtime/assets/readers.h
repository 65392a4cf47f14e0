/* Makes resources from the bytes of files. A failure's sentence does not name the file. */
#pragma once

#include "runtime/assets/grid.h"

typedef struct MoteFile {
    const char *bytes;
    size_t count;
    uint32_t line; /* after a failure, the one at fault, or 0 */
} MoteFile;

/* A grid of vectors from an .fga. */
MoteStatus mote_read_vectors(MoteFile *file, MoteResource *grid);

/* A grid of numbers from 0 to 1, from an image's grey, from the top left. */
MoteStatus mote_read_heights(MoteFile *file, MoteResource *grid);

/* An alias table of an image's visible pixels, by alpha. An entry's last two floats are its pixel's number and its
 * colour. The size is the width, the height and the number of entries. */
MoteStatus mote_read_pixels(MoteFile *file, MoteResource *pixels);

/* An .obj's triangles, which size[0] counts, and then an alias table of them by area. A corner is a texel of position
 * and one of normal, whose last floats are its texture coordinates. */
MoteStatus mote_read_surface(MoteFile *file, MoteResource *surface);

/* A grid of signed distances from an .obj, with cubic cells. */
MoteStatus mote_bake_sdf(MoteFile *file, MoteResource *grid);
