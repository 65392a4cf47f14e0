#include "runtime/assets/image_headers/header.h"

/* A chunk is its length, its name, its data and a checksum. */
enum { SIGNATURE_BYTES = 8, DATA_AT = 8, CHUNK_OVERHEAD = 12, FULL_PALETTE_BYTES = 3 * 256 };

/* stb_image gives an index past the palette whatever was in memory, and viewers show black. It reads no checksum. */
static MoteStatus fill_palette(MoteSpan file, size_t chunk, MoteSpan palette, MoteImageHeader *header) {
    uint8_t full[DATA_AT + FULL_PALETTE_BYTES] = {0, 0, FULL_PALETTE_BYTES >> 8, 0, 'P', 'L', 'T', 'E'};
    memcpy(full + DATA_AT, palette.bytes, palette.count);
    header->replaced = chunk + DATA_AT + palette.count;
    MOTE_TRY(mote_bytes_append(&header->mended, file.bytes, chunk));
    return mote_bytes_append(&header->mended, full, sizeof full);
}

MoteStatus mote_png_header(MoteSpan file, MoteImageHeader *header) {
    if (mote_span_has(file, SIGNATURE_BYTES + 4, "CgBI"))
        return MOTE_FAIL_FORM("a PNG that Xcode has optimised (CgBI)");
    if (!mote_span_has(file, SIGNATURE_BYTES + 4, "IHDR")) return MOTE_FAIL_CORRUPT("no header");
    header->width = mote_big_endian(file, SIGNATURE_BYTES + DATA_AT, 4);
    header->height = mote_big_endian(file, SIGNATURE_BYTES + DATA_AT + 4, 4);
    for (size_t at = SIGNATURE_BYTES; at + DATA_AT <= file.count && !mote_span_has(file, at + 4, "IDAT");) {
        MoteSpan data = mote_span_part(file, at + DATA_AT, mote_big_endian(file, at, 4));
        if (mote_span_has(file, at + 4, "eXIf")) header->orientation = mote_exif_orientation(data);
        if (mote_span_has(file, at + 4, "PLTE") && data.count < FULL_PALETTE_BYTES && !header->replaced) {
            MOTE_TRY(fill_palette(file, at, data, header));
        }
        at += CHUNK_OVERHEAD + data.count;
    }
    return MOTE_OK;
}
