#include "runtime/assets/image_headers/header.h"

enum { ORIENTATION_TAG = 0x112, ENTRY_BYTES = 12, VALUE_AT = 8, LONG_TYPE = 4 };

MoteOrientation mote_exif_orientation(MoteSpan exif) {
    bool is_big_endian = mote_span_has(exif, 0, "MM");
    MoteSpan directory = mote_span_part(exif, mote_span_number(exif, 4, 4, is_big_endian), SIZE_MAX);
    size_t entries = mote_span_number(directory, 0, 2, is_big_endian);
    for (size_t i = 0; i < entries; i++) {
        MoteSpan entry = mote_span_part(directory, 2 + i * ENTRY_BYTES, ENTRY_BYTES);
        if (mote_span_number(entry, 0, 2, is_big_endian) != ORIENTATION_TAG) continue;
        size_t size = mote_span_number(entry, 2, 2, is_big_endian) == LONG_TYPE ? 4 : 2;
        uint32_t value = mote_span_number(entry, VALUE_AT, size, is_big_endian);
        if (value >= MOTE_UPRIGHT && value <= MOTE_TURNED_ANTICLOCKWISE) return (MoteOrientation)value;
    }
    return MOTE_UPRIGHT;
}
