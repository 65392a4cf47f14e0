#include "runtime/os/encoding.h"

#include <errno.h>
#include <iconv.h>

static const struct {
    const char *name, *mark;
} ENCODINGS[] = {
    [MOTE_TEXT_UTF8] = {"UTF-8", "\xef\xbb\xbf"},
    [MOTE_TEXT_UTF16_LE] = {"UTF-16LE", "\xff\xfe"},
    [MOTE_TEXT_UTF16_BE] = {"UTF-16BE", "\xfe\xff"},
};

static const char REPLACEMENT[] = {'\xef', '\xbf', '\xbd'};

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
    size_t left = *count, room = 2 * *count;
    /* Half of a surrogate pair becomes U+FFFD, the replacement character, and half of a last character is dropped. */
    while (iconv(converter, &next, &left, &end, &room) == (size_t)-1 && errno == EILSEQ && to == MOTE_TEXT_UTF8) {
        end = (char *)memcpy(end, REPLACEMENT, sizeof REPLACEMENT) + sizeof REPLACEMENT;
        room -= sizeof REPLACEMENT;
        next += 2;
        left -= 2;
    }
    iconv_close(converter);
    *count = (size_t)(end - out);
    return left == 0 || to == MOTE_TEXT_UTF8 ? MOTE_OK : MOTE_FAIL(MOTE_BAD_ARGUMENT, "it is not valid UTF-8 text");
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
