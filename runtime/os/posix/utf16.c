#include "runtime/os/utf16.h"

#include <errno.h>
#include <iconv.h>

static const char *const NAMES[] = {
    [MOTE_TEXT_UTF8] = "UTF-8", [MOTE_TEXT_UTF16_LE] = "UTF-16LE", [MOTE_TEXT_UTF16_BE] = "UTF-16BE"};

static const char REPLACEMENT[] = {'\xef', '\xbf', '\xbd'};

MoteStatus mote_utf16_convert(MoteTextEncoding from, MoteTextEncoding to, const char *in, char *out, size_t *count) {
    iconv_t converter = iconv_open(NAMES[to], NAMES[from]);
    if ((intptr_t)converter == -1) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "this system cannot convert UTF-16");
    char *next = (char *)in, *end = out;
    size_t left = *count, room = 2 * *count;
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
