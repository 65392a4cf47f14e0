/* Growable arrays that report a failed allocation. All zeroes is an empty array. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/status.h"

#define MOTE_ARRAY(type) \
    struct { \
        type *items; \
        uint32_t count, capacity; \
    }

/* Makes room for `needed` items in all. New room is zeroed. Items may move. */
#define MOTE_RESERVE(array, needed) \
    ((needed) <= (array).capacity \
         ? MOTE_OK \
         : mote_array_grow(&(array).items, &(array).capacity, (needed), sizeof *(array).items))

#define MOTE_PUSH(array, item) \
    (MOTE_RESERVE(array, (array).count + 1) == MOTE_OK ? ((array).items[(array).count++] = (item), MOTE_OK) \
                                                       : MOTE_OUT_OF_MEMORY)

#define MOTE_DROP_FIRST(array, dropped) \
    do { \
        (array).count -= (dropped); \
        if (dropped) memmove((array).items, (array).items + (dropped), (array).count * sizeof *(array).items); \
    } while (0)

#define MOTE_FREE(array) (free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

#define MOTE_COUNT(fixed) (sizeof(fixed) / sizeof *(fixed))
#define MOTE_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MOTE_MAX(a, b) ((a) > (b) ? (a) : (b))

MoteStatus mote_array_grow(void *items_field, uint32_t *capacity, size_t needed, size_t item_bytes);
