/* Rewrites a TGA's header with no ID, and with a palette only if it is used, which then starts at index 0. */
#include "runtime/assets/image_headers/header.h"

/* Offsets in the file. */
enum { HAS_PALETTE_AT = 1, TYPE_AT, FIRST_COLOR_AT, COLORS_AT = 5, COLOR_BITS_AT = 7, WIDTH_AT = 12, HEIGHT_AT = 14 };
enum { BITS_AT = 16, DESCRIPTOR_AT, HEADER_BYTES };

/* A type is one of the first three, perhaps with RUN_LENGTH. */
enum { INDEXED = 1, TRUE_COLOR, GREY, RUN_LENGTH = 8 };

/* The parts of the descriptor. */
enum { ALPHA_BITS = 0x0f, RIGHT_TO_LEFT = 0x10, INTERLEAVED = 0xc0 };

/* Which values the top bit of a 16-bit colour has been seen with. */
enum { SEEN_CLEAR = 1, SEEN_SET = 2 };

static bool is_depth(uint32_t bits) { return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32; }

bool mote_is_tga(MoteSpan file) {
    if (file.count < HEADER_BYTES || file.bytes[HAS_PALETTE_AT] > 1) return false;
    int kind = file.bytes[TYPE_AT] & ~RUN_LENGTH;
    uint32_t bits = file.bytes[BITS_AT];
    if (kind != INDEXED) return (kind == TRUE_COLOR || kind == GREY) && (bits == 1 || is_depth(bits));
    return file.bytes[HAS_PALETTE_AT] && is_depth(file.bytes[COLOR_BITS_AT]) && (bits == 8 || bits == 16);
}

static int top_bits(MoteSpan colors) {
    int seen = 0;
    for (size_t at = 1; at < colors.count; at += 2) seen |= colors.bytes[at] & 0x80 ? SEEN_SET : SEEN_CLEAR;
    return seen;
}

/* Goes through the packets, of which an uncompressed file is one. False if they end too soon. */
static bool has_all_pixels(MoteSpan data, uint64_t pixels, size_t pixel_bytes, bool has_packets, int *seen) {
    for (size_t at = 0; pixels > 0;) {
        uint32_t packet = has_packets ? mote_little_endian(data, at++, 1) : 0;
        uint64_t count = has_packets ? MOTE_MIN((packet & 0x7f) + 1, pixels) : pixels;
        uint64_t bytes = (packet & 0x80 ? 1 : count) * pixel_bytes;
        if (at + bytes > data.count) return false;
        if (pixel_bytes == 2) *seen |= top_bits(mote_span_part(data, at, (size_t)bytes));
        at += (size_t)bytes;
        pixels -= count;
    }
    return true;
}

/* Version 2 has a footer, which may lead to an extension that says what the alpha channel means. */
static MoteStoredAlpha meaning_of_alpha(MoteSpan file) {
    enum { FOOTER_BYTES = 26, SIGNATURE_AT = 8, ATTRIBUTES_AT = 494, STRAIGHT = 3, PREMULTIPLIED };
    bool is_declared = file.bytes[DESCRIPTOR_AT] & ALPHA_BITS;
    MoteSpan footer = mote_span_part(file, file.count - MOTE_MIN(file.count, (size_t)FOOTER_BYTES), FOOTER_BYTES);
    size_t extension_at =
        mote_span_has(footer, SIGNATURE_AT, "TRUEVISION-XFILE") ? mote_little_endian(footer, 0, 4) : 0;
    MoteSpan extension = mote_span_part(file, extension_at, ATTRIBUTES_AT + 1);
    if (!extension_at || extension.count <= ATTRIBUTES_AT) {
        return is_declared ? MOTE_ALPHA_STRAIGHT : MOTE_ALPHA_UNUSED_IF_ZERO;
    }
    if (extension.bytes[ATTRIBUTES_AT] == PREMULTIPLIED) return MOTE_ALPHA_PREMULTIPLIED;
    return is_declared || extension.bytes[ATTRIBUTES_AT] == STRAIGHT ? MOTE_ALPHA_STRAIGHT : MOTE_ALPHA_UNUSED;
}

static MoteStatus mend(MoteSpan file, MoteSpan palette, bool is_indexed, MoteImageHeader *header) {
    uint32_t first = is_indexed ? mote_little_endian(file, FIRST_COLOR_AT, 2) : 0;
    uint32_t colors = is_indexed ? first + mote_little_endian(file, COLORS_AT, 2) : 0;
    if (colors > UINT16_MAX) return MOTE_FAIL_CORRUPT("bad palette");
    uint8_t mended[HEADER_BYTES] = {0, is_indexed};
    memcpy(mended + TYPE_AT, file.bytes + TYPE_AT, HEADER_BYTES - TYPE_AT);
    mote_put_little_endian(mended + FIRST_COLOR_AT, 2, 0);
    mote_put_little_endian(mended + COLORS_AT, 2, colors);
    MOTE_TRY(mote_bytes_append(&header->mended, mended, sizeof mended));
    uint32_t padded = HEADER_BYTES + first * ((mended[COLOR_BITS_AT] + 7U) / 8);
    MOTE_TRY(MOTE_RESERVE(header->mended, padded));
    header->mended.count = padded;
    return is_indexed ? mote_bytes_append(&header->mended, palette.bytes, palette.count) : MOTE_OK;
}

MoteStatus mote_tga_header(MoteSpan file, MoteImageHeader *header) {
    int kind = file.bytes[TYPE_AT] & ~RUN_LENGTH;
    uint32_t descriptor = file.bytes[DESCRIPTOR_AT];
    uint32_t bits = file.bytes[BITS_AT];
    uint32_t color_bits = file.bytes[COLOR_BITS_AT];
    if (bits == 1) return MOTE_FAIL_FORM("a 1-bit TGA");
    if (descriptor & INTERLEAVED) return MOTE_FAIL_FORM("an interleaved TGA");
    header->width = mote_little_endian(file, WIDTH_AT, 2);
    header->height = mote_little_endian(file, HEIGHT_AT, 2);
    header->orientation = descriptor & RIGHT_TO_LEFT ? MOTE_MIRRORED : MOTE_UPRIGHT;
    header->alpha = meaning_of_alpha(file);

    size_t palette_at = HEADER_BYTES + (size_t)file.bytes[0];
    size_t colors = file.bytes[HAS_PALETTE_AT] ? mote_little_endian(file, COLORS_AT, 2) : 0;
    MoteSpan palette = mote_span_part(file, palette_at, colors * ((color_bits + 7) / 8));
    header->replaced = palette_at + palette.count;
    int seen = 0;
    if (!has_all_pixels(mote_span_part(file, header->replaced, SIZE_MAX), (uint64_t)(header->width * header->height),
                        (bits + 7) / 8, file.bytes[TYPE_AT] & RUN_LENGTH, &seen)) {
        return MOTE_FAIL_CORRUPT("too few pixels");
    }
    if (kind == INDEXED) seen = color_bits == 16 ? top_bits(palette) : 0;
    if (kind != GREY && descriptor & ALPHA_BITS && seen == (SEEN_CLEAR | SEEN_SET)) {
        return MOTE_FAIL_FORM("a 16-bit TGA with transparency");
    }
    return mend(file, palette, kind == INDEXED, header);
}
