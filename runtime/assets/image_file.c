/* Decodes PNG, JPEG, TGA and BMP files as a viewer shows them. */
#include <errno.h>
#include <limits.h>

#include "runtime/assets/formats.h"
#include "runtime/assets/image.h"
#include "runtime/assets/image_headers/header.h"
#include "runtime/assets/stb.h"

typedef MoteStatus (*HeaderReader)(MoteSpan file, MoteImageHeader *header);

/* Both are a pixel's size in bytes. */
typedef enum PixelForm { GREY_16 = 2, RGBA_8 = 4 } PixelForm;

static HeaderReader reader_of(MoteSpan file) {
    if (mote_span_has(file, 0, "\x89PNG")) return mote_png_header;
    if (mote_span_has(file, 0, "\xff\xd8")) return mote_jpeg_header;
    if (mote_span_has(file, 0, "BM")) return mote_bmp_header;
    return mote_is_tga(file) ? mote_tga_header : NULL;
}

bool mote_is_image(const void *bytes, size_t count) { return reader_of((MoteSpan){bytes, count}) != NULL; }

static MoteStatus read_header(MoteSpan file, MoteImageHeader *header) {
    *header = (MoteImageHeader){.orientation = MOTE_UPRIGHT};
    if (file.count > INT_MAX / 2) return MOTE_FAIL(MOTE_BAD_IMAGE, "is too large");
    HeaderReader read = reader_of(file);
    if (!read) {
        const char *format = file.count ? mote_format_name(file.bytes, file.count) : "empty";
        return format ? MOTE_FAIL(MOTE_BAD_IMAGE, "is %s, and not a PNG, JPEG, TGA or BMP", format)
                      : MOTE_FAIL(MOTE_BAD_IMAGE, "is not a PNG, JPEG, TGA or BMP");
    }
    MOTE_TRY(read(file, header));
    if (header->width < 1 || header->height < 1) return MOTE_FAIL_CORRUPT("no pixels");
    if (header->width <= MOTE_MAX_IMAGE_SIDE && header->height <= MOTE_MAX_IMAGE_SIDE) return MOTE_OK;
    return MOTE_FAIL(MOTE_BAD_IMAGE, "is %lldx%lld pixels, and the limit is %d a side", (long long)header->width,
                     (long long)header->height, MOTE_MAX_IMAGE_SIDE);
}

static void shown_size(const MoteImageHeader *header, int *width, int *height) {
    bool swaps = header->orientation >= MOTE_TRANSPOSED;
    *width = (int)(swaps ? header->height : header->width);
    *height = (int)(swaps ? header->width : header->height);
}

/* `*pixels` is the caller's to free, even after a failure. */
static MoteStatus decode_stored(MoteSpan file, MoteImageHeader *header, PixelForm form, uint8_t **pixels) {
    if (header->replaced) {
        MoteSpan rest = mote_span_part(file, header->replaced, SIZE_MAX);
        MOTE_TRY(mote_bytes_append(&header->mended, rest.bytes, rest.count));
        file = (MoteSpan){(const uint8_t *)header->mended.items, header->mended.count};
    }
    int width = 0;
    int height = 0;
    /* stb gives no reason for some of its failed allocations. */
    errno = 0;
    *pixels = form == RGBA_8 ? stbi_load_from_memory(file.bytes, (int)file.count, &width, &height, NULL, 4)
                             : (void *)stbi_load_16_from_memory(file.bytes, (int)file.count, &width, &height, NULL, 1);
    if (*pixels) return width == header->width && height == header->height ? MOTE_OK : MOTE_FAIL_CORRUPT("two sizes");
    if (errno == ENOMEM) return MOTE_FAIL_MEMORY();
    const char *reason = stbi_failure_reason();
    if (reason && (strcmp(reason, "too large") == 0 || strcmp(reason, "outofmem") == 0)) {
        return MOTE_FAIL(MOTE_BAD_IMAGE, "is too large to decode");
    }
    return MOTE_FAIL_CORRUPT(reason && *reason ? reason : "too few pixels");
}

static MoteStatus orient(const MoteImageHeader *header, PixelForm form, uint8_t **pixels) {
    MoteOrientation orientation = header->orientation;
    if (orientation == MOTE_UPRIGHT) return MOTE_OK;
    size_t width = (size_t)header->width;
    size_t height = (size_t)header->height;
    uint8_t *shown = malloc(width * height * form);
    if (!shown) return MOTE_FAIL_MEMORY();
    bool reverses_rows =
        orientation == MOTE_MIRRORED || orientation == MOTE_HALF_TURNED || orientation >= MOTE_TRANSVERSE;
    bool reverses_columns = orientation == MOTE_HALF_TURNED || orientation == MOTE_FLIPPED ||
                            orientation == MOTE_TURNED_CLOCKWISE || orientation == MOTE_TRANSVERSE;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t across = reverses_rows ? width - 1 - x : x;
            size_t down = reverses_columns ? height - 1 - y : y;
            size_t index = orientation >= MOTE_TRANSPOSED ? across * height + down : down * width + across;
            memcpy(shown + index * form, *pixels + (y * width + x) * form, form);
        }
    }
    free(*pixels);
    *pixels = shown;
    return MOTE_OK;
}

static MoteStatus decode(MoteSpan file, MoteImageHeader *header, PixelForm form, uint8_t **pixels) {
    *pixels = NULL;
    MoteStatus status = read_header(file, header);
    if (status == MOTE_OK) status = decode_stored(file, header, form, pixels);
    MOTE_FREE(header->mended);
    if (status == MOTE_OK) status = orient(header, form, pixels);
    if (status == MOTE_OK) return MOTE_OK;
    free(*pixels);
    *pixels = NULL;
    return status;
}

static void straighten_alpha(MoteImage *image, MoteStoredAlpha alpha) {
    if (alpha == MOTE_ALPHA_STRAIGHT) return;
    uint8_t *end = image->pixels + (size_t)image->width * (size_t)image->height * RGBA_8;
    for (const uint8_t *pixel = image->pixels; alpha == MOTE_ALPHA_UNUSED_IF_ZERO && pixel < end; pixel += RGBA_8) {
        if (pixel[3]) return;
    }
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += RGBA_8) {
        if (alpha == MOTE_ALPHA_PREMULTIPLIED) {
            mote_pixel_unpremultiply(pixel);
        } else {
            pixel[3] = UINT8_MAX;
        }
    }
}

MoteStatus mote_image_decode(MoteImage *image, const void *bytes, size_t count) {
    MoteImageHeader header;
    *image = (MoteImage){0};
    MOTE_TRY(decode((MoteSpan){bytes, count}, &header, RGBA_8, &image->pixels));
    shown_size(&header, &image->width, &image->height);
    straighten_alpha(image, header.alpha);
    return MOTE_OK;
}

MoteStatus mote_image_measure(const void *bytes, size_t count, int *width, int *height) {
    MoteImageHeader header;
    MoteStatus status = read_header((MoteSpan){bytes, count}, &header);
    MOTE_FREE(header.mended);
    if (status == MOTE_OK) shown_size(&header, width, height);
    return status;
}

MoteStatus mote_image_decode_greys(const void *bytes, size_t count, uint16_t **greys) {
    MoteImageHeader header;
    uint8_t *pixels = NULL;
    MOTE_TRY(decode((MoteSpan){bytes, count}, &header, GREY_16, &pixels));
    *greys = (void *)pixels;
    return MOTE_OK;
}
