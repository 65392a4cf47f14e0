/* Text files as editors save them. A byte-order mark says which encoding a file has. A file with none is taken as it
 * is, which is right for ASCII and UTF-8. */
#pragma once

#include "runtime/base/bytes.h"

typedef enum MoteTextEncoding {
    MOTE_TEXT_UNMARKED,
    MOTE_TEXT_UTF8,
    MOTE_TEXT_UTF16_LE,
    MOTE_TEXT_UTF16_BE
} MoteTextEncoding;

MoteTextEncoding mote_text_encoding(const char *bytes, size_t count);

/* The most bytes that either function below can make of `count`. */
static inline size_t mote_text_room(size_t count) { return 2 * count + 3; }

/* Decoding gives UTF-8 with no byte-order mark, and encoding undoes that. They take any encoding but
 * MOTE_TEXT_UNMARKED, write to `out`, and set `*count` from the length of `in` to that of `out`. */
MoteStatus mote_text_decode(MoteTextEncoding encoding, const char *in, char *out, size_t *count);
MoteStatus mote_text_encode(MoteTextEncoding encoding, const char *in, char *out, size_t *count);
