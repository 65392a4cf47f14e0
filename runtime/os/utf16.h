/* The system's converter between UTF-8 and UTF-16, for encoding.c. */
#pragma once

#include "runtime/os/encoding.h"

/* One of the two encodings is UTF-8, and the other is not. `out` has room for twice `*count`, which is set from the
 * length of `in` to that of `out`. From UTF-16, half of a surrogate pair becomes U+FFFD, the replacement character, and
 * half of a last character is dropped. Text that is not valid UTF-8 is refused. */
MoteStatus mote_utf16_convert(MoteTextEncoding from, MoteTextEncoding to, const char *in, char *out, size_t *count);
