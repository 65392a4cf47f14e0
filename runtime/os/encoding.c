#include "runtime/os/encoding.h"

#include <iconv.h>
#include <stdbool.h>

static const struct {
    const char *name, *mark;
} ENCODINGS[] = {
    [MOTE_TEXT_UTF8] = {"UTF-8", "\xef\xbb\xbf"},
    [MOTE_TEXT_UTF16_LE] = {"UTF-16LE", "\xff\xfe"},
    [MOTE_TEXT_UTF16_BE] = {"UTF-16BE", "\xfe\xff"},
};

MoteTextEncoding mote_text_encoding(const char *bytes, size_t count) {
    for (MoteTextEncoding each = MOTE_TEXT_UTF8; each < MOTE_COUNT(ENCODINGS); each++) {
        size_t length = strlen(ENCODINGS[each].mark);
        if (count >= length && memcmp(bytes, ENCODINGS[each].mark, length) == 0) return each;
    }
    return MOTE_TEXT_UNMARKED;
}

/* UTF-8 is copied unchecked, as an unmarked file is, since Lua allows any bytes in strings and comments. */
static MoteStatus convert(MoteTextEncoding from, MoteTextEncoding to, const char *in, char *out, size_t *count) {
    if (from == to) {
        memcpy(out, in, *count);
        return MOTE_OK;
    }
    iconv_t converter = iconv_open(ENCODINGS[to].name, ENCODINGS[from].name);
    if ((intptr_t)converter == -1) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "this system cannot convert UTF-16");
    char *next = (char *)in, *end = out;
    bool is_whole = iconv(converter, &next, count, &end, &(size_t){2 * *count}) != (size_t)-1;
    iconv_close(converter);
    *count = (size_t)(end - out);
    return is_whole ? MOTE_OK : MOTE_FAIL(MOTE_BAD_ARGUMENT, "it is not valid %s text", ENCODINGS[from].name);
}

MoteStatus mote_text_decode(MoteTextEncoding encoding, const char *in, char *out, size_t *count) {
    size_t mark = strlen(ENCODINGS[encoding].mark);
    *count -= mark;
    return convert(encoding, MOTE_TEXT_UTF8, in + mark, out, count);
}

MoteStatus mote_text_encode(MoteTextEncoding encoding, const char *in, char *out, size_t *count) {
    size_t mark = strlen(ENCODINGS[encoding].mark);
    memcpy(out, ENCODINGS[encoding].mark, mark);
    MoteStatus status = convert(MOTE_TEXT_UTF8, encoding, in, out + mark, count);
    *count += mark;
    return status;
}
