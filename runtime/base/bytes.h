/* A growable run of bytes. */
#pragma once

#include <string.h>

#include "runtime/base/array.h"

typedef MOTE_ARRAY(char) MoteBytes;

static inline MoteStatus mote_bytes_append(MoteBytes *bytes, const void *more, size_t count) {
    MOTE_TRY(MOTE_RESERVE(*bytes, bytes->count + count));
    if (bytes->items) memcpy(bytes->items + bytes->count, more, count);
    bytes->count += (uint32_t)count;
    return MOTE_OK;
}

/* 64-bit FNV-1a. */
static inline uint64_t mote_bytes_hash(const char *bytes, size_t count) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < count; i++) hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    return hash;
}
