/* Names the formats that users have, so that a file of the wrong one is refused for what it is. */
#pragma once

#include <stddef.h>

/* A phrase such as "a WebP image", or null if the bytes start as no known format does. */
const char *mote_format_name(const void *bytes, size_t count);
