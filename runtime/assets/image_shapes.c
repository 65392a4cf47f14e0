/* Resources that come from pictures. */
#include <stdio.h>
#include <stdlib.h>

#include "runtime/assets/alias_table.h"
#include "runtime/assets/formats.h"
#include "runtime/assets/image.h"
#include "runtime/assets/readers.h"

/* A pixel's number must be exact as a float. */
enum { MAX_SHAPE_PIXELS = 1 << 24 };

/* The sentences about images follow a file's name. */
static MoteStatus with_subject(MoteStatus status) {
    if (status != MOTE_BAD_IMAGE) return status;
    char diagnostic[256];
    (void)snprintf(diagnostic, sizeof diagnostic, "%s", mote_failure());
    return MOTE_FAIL(status, "the image %s", diagnostic);
}

MoteStatus mote_read_heights(MoteFile *file, MoteResource *grid) {
    if (!mote_is_image(file->bytes, file->count)) {
        const char *format = mote_format_name(file->bytes, file->count);
        return MOTE_FAIL(MOTE_BAD_IMAGE,
                         "this is %s, but a field must be an .fga of vectors, or a PNG, JPEG, TGA or BMP of heights",
                         format ? format : "no image, and its name does not end in .fga");
    }
    int width = 0;
    int height = 0;
    MOTE_TRY(with_subject(mote_image_measure(file->bytes, file->count, &width, &height)));
    const double size[3] = {width, height, 1};
    MOTE_TRY(mote_grid_check(size, 1));
    uint16_t *greys = NULL;
    MOTE_TRY(with_subject(mote_image_decode_greys(file->bytes, file->count, &greys)));
    MoteStatus status = mote_grid_create(grid, size, 1);
    for (size_t i = 0; status == MOTE_OK && i < mote_grid_cells(grid); i++) {
        grid->floats[i] = (float)greys[i] / UINT16_MAX;
    }
    free(greys);
    return status;
}

static MoteStatus list_visible(const MoteImage *image, MoteResource *pixels) {
    size_t count = (size_t)image->width * (size_t)image->height;
    uint32_t visible = 0;
    for (size_t i = 0; i < count; i++) visible += image->pixels[4 * i + 3] > 0;
    if (visible == 0) return MOTE_FAIL(MOTE_BAD_IMAGE, "every pixel is clear, so there is nowhere to be born");
    *pixels = (MoteResource){.size = {(uint32_t)image->width, (uint32_t)image->height, visible}};
    MOTE_TRY(mote_resource_allocate(pixels, visible));
    float *entry = pixels->floats;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = image->pixels + 4 * i;
        if (pixel[3] == 0) continue;
        entry[0] = pixel[3];
        entry[2] = (float)i;
        entry[3] = (float)(pixel[0] | pixel[1] << 8 | pixel[2] << 16);
        entry += MOTE_TEXEL_FLOATS;
    }
    return mote_alias_table_arrange(pixels->floats, visible);
}

MoteStatus mote_read_pixels(MoteFile *file, MoteResource *pixels) {
    MoteImage image = {0};
    MOTE_TRY(with_subject(mote_image_measure(file->bytes, file->count, &image.width, &image.height)));
    if ((double)image.width * image.height > MAX_SHAPE_PIXELS) {
        return MOTE_FAIL(MOTE_BAD_IMAGE, "%dx%d pixels are too many: a shape may have as many as 4096x4096",
                         image.width, image.height);
    }
    MOTE_TRY(with_subject(mote_image_decode(&image, file->bytes, file->count)));
    MoteStatus status = list_visible(&image, pixels);
    mote_image_free(&image);
    return status;
}
