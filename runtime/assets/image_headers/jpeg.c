#include "runtime/assets/image_headers/header.h"

/* Markers. The other starts of a frame are BASELINE plus flags. */
enum { BASELINE = 0xc0, HUFFMAN_TABLES = 0xc4, ARITHMETIC_TABLES = 0xcc, SCAN = 0xda, EXIF = 0xe1, ADOBE = 0xee };
enum { RESTART = 0xd0, END = 0xd9 };
enum { LOSSLESS = 3, HIERARCHICAL = 4, ARITHMETIC = 8, JPEG_LS = 0xf7 };

/* What comes before the first scan. */
typedef struct Segments {
    uint32_t frame_marker;
    MoteSpan frame;
    bool has_tables, is_adobes;
} Segments;

static bool starts_frame(uint32_t marker) {
    return marker == JPEG_LS ||
           ((marker & 0xf0) == BASELINE && marker != HUFFMAN_TABLES && marker != ARITHMETIC_TABLES);
}

/* False if the file ends before a scan. There may be padding between segments. */
static bool read_segments(MoteSpan file, Segments *segments, MoteImageHeader *header) {
    for (size_t at = 2; at + 4 <= file.count; at++) {
        uint32_t marker = file.bytes[at + 1];
        if (file.bytes[at] != 0xff || marker == 0xff || marker == 0) continue;
        if (marker == SCAN) return true;
        size_t length = MOTE_MAX(mote_big_endian(file, at + 2, 2), 2U);
        MoteSpan data = mote_span_part(file, at + 4, length - 2);
        if (starts_frame(marker) && !segments->frame_marker) {
            segments->frame_marker = marker;
            segments->frame = data;
        }
        segments->has_tables |= marker == HUFFMAN_TABLES;
        segments->is_adobes |= marker == ADOBE && mote_span_has(data, 0, "Adobe");
        if (marker == EXIF && mote_span_has(data, 0, "Exif")) {
            header->orientation = mote_exif_orientation(mote_span_part(data, 6, SIZE_MAX));
        }
        at += 1 + length;
    }
    return false;
}

/* Whether the tables from `at` to `end` each have at most 256 codes. */
static bool tables_fit(MoteSpan file, size_t at, size_t end) {
    enum { CODE_LENGTHS = 16, MOST_CODES = 256 };
    while (at < end) {
        uint32_t codes = 0;
        for (size_t length = 1; length <= CODE_LENGTHS; length++) codes += mote_big_endian(file, at + length, 1);
        if (codes > MOST_CODES) return false;
        at += 1 + CODE_LENGTHS + codes;
    }
    return true;
}

/* stb_image writes past the end of a Huffman table that has too many codes. Tables may lie between scans too. */
static bool all_tables_fit(MoteSpan file) {
    for (size_t at = 2; at + 4 <= file.count; at++) {
        uint32_t marker = file.bytes[at + 1];
        if (file.bytes[at] != 0xff || marker == 0xff || marker == 0 || (marker & 0xf8) == RESTART) continue;
        if (marker == END) break;
        size_t length = MOTE_MAX(mote_big_endian(file, at + 2, 2), 2U);
        if (marker == HUFFMAN_TABLES && !tables_fit(file, at + 4, at + 2 + length)) return false;
        at += 1 + length;
    }
    return true;
}

/* Whether each channel's resolution divides the finest one's, across and down. */
static bool samples_evenly(MoteSpan frame, uint32_t channels) {
    for (int shift = 0; shift <= 4; shift += 4) {
        uint32_t factors[4] = {0};
        uint32_t finest = 0;
        for (size_t c = 0; c < channels; c++) {
            factors[c] = mote_big_endian(frame, 7 + 3 * c, 1) >> shift & 15;
            finest = MOTE_MAX(finest, factors[c]);
        }
        for (size_t c = 0; c < channels; c++) {
            if (factors[c] && finest % factors[c] != 0) return false;
        }
    }
    return true;
}

static const char *unread_form(const Segments *segments) {
    uint32_t marker = segments->frame_marker;
    uint32_t channels = mote_big_endian(segments->frame, 5, 1);
    if (marker == JPEG_LS) return "a JPEG-LS";
    if (marker & ARITHMETIC) return "an arithmetic-coded JPEG";
    if (marker & HIERARCHICAL) return "a hierarchical JPEG";
    if ((marker & LOSSLESS) == LOSSLESS) return "a lossless JPEG";
    if (mote_big_endian(segments->frame, 0, 1) == 12) return "a 12-bit JPEG";
    if (mote_big_endian(segments->frame, 1, 2) == 0) return "a JPEG that states its height last";
    if (channels == 2 || channels > 4) return "a JPEG that is neither grey nor in colour";
    if (channels == 4 && !segments->is_adobes) return "a CMYK JPEG with no Adobe marker";
    if (!samples_evenly(segments->frame, channels)) return "a JPEG with fractional subsampling";
    return segments->has_tables ? NULL : "a frame of Motion JPEG";
}

MoteStatus mote_jpeg_header(MoteSpan file, MoteImageHeader *header) {
    Segments segments = {0};
    if (!read_segments(file, &segments, header) || segments.frame.count < 6) return MOTE_FAIL_CORRUPT("no pixels");
    const char *form = unread_form(&segments);
    if (form) return MOTE_FAIL_FORM(form);
    if (!all_tables_fit(file)) return MOTE_FAIL_CORRUPT("a Huffman table is too long");
    header->height = mote_big_endian(segments.frame, 1, 2);
    header->width = mote_big_endian(segments.frame, 3, 2);
    return MOTE_OK;
}
