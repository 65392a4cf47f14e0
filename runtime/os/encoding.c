#include "runtime/os/encoding.h"

#include "runtime/os/utf16.h"

static const char *const MARKS[] = {
    [MOTE_TEXT_UTF8] = "\xef\xbb\xbf", [MOTE_TEXT_UTF16_LE] = "\xff\xfe", [MOTE_TEXT_UTF16_BE] = "\xfe\xff"};

MoteTextEncoding mote_text_encoding(const char *bytes, size_t count) {
    for (MoteTextEncoding each = MOTE_TEXT_UTF8; each < MOTE_COUNT(MARKS); each++) {
        size_t length = strlen(MARKS[each]);
        if (count >= length && memcmp(bytes, MARKS[each], length) == 0) return each;
    }
    return MOTE_TEXT_UNMARKED;
}

/* UTF-8 is copied unchecked, as an unmarked file is, since Lua allows any bytes in strings and comments. */
static MoteStatus convert(MoteTextEncoding from, MoteTextEncoding to, const char *in, char *out, size_t *count) {
    if (from != to) return mote_utf16_convert(from, to, in, out, count);
    memcpy(out, in, *count);
    return MOTE_OK;
}

MoteStatus mote_text_decode(MoteTextEncoding encoding, const char *in, char *out, size_t *count) {
    size_t mark = strlen(MARKS[encoding]);
    *count -= mark;
    return convert(encoding, MOTE_TEXT_UTF8, in + mark, out, count);
}

MoteStatus mote_text_encode(MoteTextEncoding encoding, const char *in, char *out, size_t *count) {
    size_t mark = strlen(MARKS[encoding]);
    memcpy(out, MARKS[encoding], mark);
    MoteStatus status = convert(MOTE_TEXT_UTF8, encoding, in, out + mark, count);
    *count += mark;
    return status;
}
