/* Rewrites any of the BMP headers as version 4's, with a full palette. */
#include "runtime/assets/image_headers/header.h"

/* Offsets in the file, with any header but the core one. */
enum { PIXELS_AT = 10, INFO_AT = 14, WIDTH_AT = 18, HEIGHT_AT = 22, PLANES_AT = 26, BITS_AT = 28, METHOD_AT = 30 };
enum { MASKS_AT = 54 };

/* The sizes of headers. */
enum { CORE = 12, SHORT_OS2 = 16, WITH_ALPHA_MASK = 56, OS2 = 64, VERSION_4 = 108 };

/* Methods of compression. */
enum { PLAIN, RLE_8, RLE_4, MASKED, HOLDS_JPEG, HOLDS_PNG, ALPHA_MASKED };

enum { COLORS = 256, COLOR_BYTES = 4 };

typedef struct Bitmap {
    uint32_t info_bytes, pixels_at, bits, method;
    int32_t width, height; /* it is stored from the top if its height is negative */
    uint32_t masks[4];
} Bitmap;

static Bitmap read_bitmap(MoteSpan file) {
    Bitmap bitmap = {mote_little_endian(file, INFO_AT, 4), mote_little_endian(file, PIXELS_AT, 4)};
    size_t side_bytes = bitmap.info_bytes == CORE ? 2 : 4;
    bitmap.width = (int32_t)mote_little_endian(file, WIDTH_AT, side_bytes);
    bitmap.height = (int32_t)mote_little_endian(file, WIDTH_AT + side_bytes, side_bytes);
    bitmap.bits = mote_little_endian(file, WIDTH_AT + 2 * side_bytes + 2, 2);
    if (bitmap.info_bytes > SHORT_OS2) bitmap.method = mote_little_endian(file, METHOD_AT, 4);
    if (bitmap.method != MASKED && bitmap.method != ALPHA_MASKED) return bitmap;
    size_t masks = bitmap.method == ALPHA_MASKED || bitmap.info_bytes >= WITH_ALPHA_MASK ? 4 : 3;
    for (size_t c = 0; c < masks; c++) bitmap.masks[c] = mote_little_endian(file, MASKS_AT + 4 * c, 4);
    return bitmap;
}

static bool is_within_a_byte(uint32_t mask) {
    while (mask && !(mask & 1)) mask >>= 1;
    return mask <= UINT8_MAX;
}

static const char *unread_form(const Bitmap *bitmap) {
    if (bitmap->method == RLE_8 || bitmap->method == RLE_4) return "a run-length encoded BMP";
    if (bitmap->info_bytes == OS2 && bitmap->method != PLAIN) return "a compressed OS/2 BMP";
    if (bitmap->method == HOLDS_JPEG || bitmap->method == HOLDS_PNG) return "a BMP that wraps a JPEG or a PNG";
    if (bitmap->method > ALPHA_MASKED) return "a BMP in CMYK or a video's encoding";
    if (bitmap->bits == 2) return "a 2-bit BMP";
    if (bitmap->bits == 64) return "a 64-bit BMP";
    for (int c = 0; c < 4 && bitmap->method != PLAIN; c++) {
        if (!is_within_a_byte(bitmap->masks[c])) return "a BMP with over 8 bits in a channel";
        if (c < 3 && !bitmap->masks[c]) return "a BMP that lacks a colour channel";
    }
    return NULL;
}

/* The last row need not be padded. */
static bool has_all_rows(MoteSpan file, const Bitmap *bitmap, const MoteImageHeader *header) {
    uint64_t row = ((uint64_t)header->width * bitmap->bits + 7) / 8;
    uint64_t stored = mote_span_part(file, bitmap->pixels_at, SIZE_MAX).count;
    return stored >= row && stored - row >= (row + 3) / 4 * 4 * ((uint64_t)header->height - 1);
}

static MoteStatus mend(MoteSpan file, const Bitmap *bitmap, MoteImageHeader *header) {
    enum { PALETTE_AT = INFO_AT + VERSION_4 };
    uint8_t mended[PALETTE_AT + COLORS * COLOR_BYTES] = {'B', 'M'};
    uint32_t length = bitmap->bits <= 8 ? sizeof mended : PALETTE_AT;
    mote_put_little_endian(mended + PIXELS_AT, 4, length);
    mote_put_little_endian(mended + INFO_AT, 4, VERSION_4);
    mote_put_little_endian(mended + WIDTH_AT, 4, (uint32_t)bitmap->width);
    mote_put_little_endian(mended + HEIGHT_AT, 4, (uint32_t)bitmap->height);
    mote_put_little_endian(mended + PLANES_AT, 2, 1);
    mote_put_little_endian(mended + BITS_AT, 2, bitmap->bits);
    mote_put_little_endian(mended + METHOD_AT, 4, bitmap->method == PLAIN ? PLAIN : MASKED);
    for (size_t c = 0; c < 4; c++) mote_put_little_endian(mended + MASKS_AT + 4 * c, 4, bitmap->masks[c]);

    MoteSpan before_pixels = mote_span_part(file, 0, bitmap->pixels_at);
    MoteSpan palette = mote_span_part(before_pixels, INFO_AT + bitmap->info_bytes, SIZE_MAX);
    size_t stride = bitmap->info_bytes == CORE ? 3 : COLOR_BYTES;
    if (bitmap->bits <= 8 && palette.count < stride) return MOTE_FAIL_CORRUPT("no palette");
    for (size_t i = 0; i < COLORS; i++) {
        mote_put_little_endian(mended + PALETTE_AT + COLOR_BYTES * i, 3, mote_little_endian(palette, stride * i, 3));
    }
    header->replaced = bitmap->pixels_at;
    return mote_bytes_append(&header->mended, mended, length);
}

MoteStatus mote_bmp_header(MoteSpan file, MoteImageHeader *header) {
    Bitmap bitmap = read_bitmap(file);
    if (bitmap.info_bytes < CORE || bitmap.pixels_at < (uint64_t)INFO_AT + bitmap.info_bytes ||
        bitmap.pixels_at > file.count) {
        return MOTE_FAIL_CORRUPT("bad header");
    }
    const char *form = unread_form(&bitmap);
    if (form) return MOTE_FAIL_FORM(form);
    uint32_t bits = bitmap.bits;
    if (bits != 1 && bits != 4 && (bits == 0 || bits % 8 != 0 || bits > 32)) return MOTE_FAIL_CORRUPT("bad depth");
    header->width = bitmap.width;
    header->height = llabs(bitmap.height);
    if (header->width < 1 || header->height < 1) return MOTE_FAIL_CORRUPT("no pixels");
    if (!has_all_rows(file, &bitmap, header)) return MOTE_FAIL_CORRUPT("too few pixels");
    return mend(file, &bitmap, header);
}
