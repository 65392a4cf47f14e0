/* Reads an image's header before stb_image decodes its pixels. stb_image ignores orientation, misreads some valid
 * headers, and calls others corrupt. So each header is mended into a form that it reads well, or refused by name. */
#pragma once

#include <stdbool.h>

#include "runtime/base/bytes.h"

/* As EXIF numbers them. Those from MOTE_TRANSPOSED on swap the width and the height. */
typedef enum MoteOrientation {
    MOTE_UPRIGHT = 1,
    MOTE_MIRRORED,
    MOTE_HALF_TURNED,
    MOTE_FLIPPED,
    MOTE_TRANSPOSED,
    MOTE_TURNED_CLOCKWISE,
    MOTE_TRANSVERSE,
    MOTE_TURNED_ANTICLOCKWISE,
} MoteOrientation;

typedef enum MoteStoredAlpha {
    MOTE_ALPHA_STRAIGHT,
    MOTE_ALPHA_PREMULTIPLIED,
    MOTE_ALPHA_UNUSED,
    MOTE_ALPHA_UNUSED_IF_ZERO, /* the file does not say, so it is padding if it is 0 in every pixel */
} MoteStoredAlpha;

typedef struct MoteImageHeader {
    int64_t width, height;       /* as stored */
    MoteOrientation orientation; /* what to do to the stored pixels to show them */
    MoteStoredAlpha alpha;
    MoteBytes mended; /* stb_image gets these in place of the file's first `replaced` bytes */
    size_t replaced;
} MoteImageHeader;

typedef struct MoteSpan {
    const uint8_t *bytes;
    size_t count;
} MoteSpan;

/* Each takes a header that is upright and otherwise zero. `mended` is the caller's to free, even after a failure. */
MoteStatus mote_png_header(MoteSpan file, MoteImageHeader *header);
MoteStatus mote_jpeg_header(MoteSpan file, MoteImageHeader *header);
MoteStatus mote_bmp_header(MoteSpan file, MoteImageHeader *header);
MoteStatus mote_tga_header(MoteSpan file, MoteImageHeader *header);

/* A TGA has no signature, so this goes by whether its first fields make sense. */
bool mote_is_tga(MoteSpan file);

/* From EXIF data, which starts as a TIFF does. It is upright if the data is damaged or does not say. */
MoteOrientation mote_exif_orientation(MoteSpan exif);

/* `form` is a phrase such as "a 12-bit JPEG". */
#define MOTE_FAIL_FORM(form) MOTE_FAIL(MOTE_BAD_IMAGE, "is %s, which mote does not read: save it as a plain PNG", form)
#define MOTE_FAIL_CORRUPT(reason) MOTE_FAIL(MOTE_BAD_IMAGE, "is corrupt or cut short (%s)", reason)

/* The part of a span from `at` on, of at most `count` bytes. */
static inline MoteSpan mote_span_part(MoteSpan span, size_t at, size_t count) {
    at = MOTE_MIN(at, span.count);
    return (MoteSpan){span.bytes + at, MOTE_MIN(count, span.count - at)};
}

static inline bool mote_span_has(MoteSpan span, size_t at, const char *text) {
    return mote_span_part(span, at, strlen(text)).count == strlen(text) &&
           memcmp(span.bytes + at, text, strlen(text)) == 0;
}

/* An unsigned number of 1 to 4 bytes. One that runs past the end is 0. */
static inline uint32_t mote_span_number(MoteSpan span, size_t at, size_t size, bool is_big_endian) {
    uint32_t number = 0;
    if (mote_span_part(span, at, size).count < size) return 0;
    for (size_t i = 0; i < size; i++) number = number << 8 | span.bytes[at + (is_big_endian ? i : size - 1 - i)];
    return number;
}

static inline uint32_t mote_little_endian(MoteSpan span, size_t at, size_t size) {
    return mote_span_number(span, at, size, false);
}

static inline uint32_t mote_big_endian(MoteSpan span, size_t at, size_t size) {
    return mote_span_number(span, at, size, true);
}

static inline void mote_put_little_endian(uint8_t *bytes, size_t size, uint32_t number) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}
