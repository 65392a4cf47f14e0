#include "runtime/base/array.h"

#include <string.h>

MoteStatus mote_array_grow(void *items_field, uint32_t *capacity, size_t needed, size_t item_bytes) {
    size_t grown = MOTE_MAX(needed, (size_t)*capacity + *capacity / 2);
    char *items = NULL;
    memcpy(&items, items_field, sizeof items);
    items = grown <= UINT32_MAX ? realloc(items, grown * item_bytes) : NULL;
    if (!items) return MOTE_FAIL_MEMORY();
    memset(items + *capacity * item_bytes, 0, (grown - *capacity) * item_bytes);
    memcpy(items_field, &items, sizeof items);
    *capacity = (uint32_t)grown;
    return MOTE_OK;
}
