#include "runtime/os/utf16.h"

#include "runtime/os/windows/system.h"

static void swap_bytes(wchar_t *units, int count) {
    for (int i = 0; i < count; i++) units[i] = (wchar_t)(units[i] << 8 | units[i] >> 8);
}

static MoteStatus decode(MoteTextEncoding from, const char *in, wchar_t *units, char *out, size_t *count) {
    int length = (int)(*count / sizeof *units);
    memcpy(units, in, *count);
    if (from == MOTE_TEXT_UTF16_BE) swap_bytes(units, length);
    if (length > 0 && IS_HIGH_SURROGATE(units[length - 1])) length--;
    *count = (size_t)WideCharToMultiByte(CP_UTF8, 0, units, length, out, 3 * length, NULL, NULL);
    return MOTE_OK;
}

static MoteStatus encode(MoteTextEncoding to, const char *in, wchar_t *units, char *out, size_t *count) {
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, in, (int)*count, units, (int)*count);
    if (length == 0 && *count > 0) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "it is not valid UTF-8 text");
    if (to == MOTE_TEXT_UTF16_BE) swap_bytes(units, length);
    *count = (size_t)length * sizeof *units;
    memcpy(out, units, *count);
    return MOTE_OK;
}

MoteStatus mote_utf16_convert(MoteTextEncoding from, MoteTextEncoding to, const char *in, char *out, size_t *count) {
    wchar_t *units = *count < INT_MAX / 2 ? malloc((*count + 1) * sizeof *units) : NULL;
    if (!units) return MOTE_FAIL_MEMORY();
    MoteStatus status = to == MOTE_TEXT_UTF8 ? decode(from, in, units, out, count) : encode(to, in, units, out, count);
    free(units);
    return status;
}
