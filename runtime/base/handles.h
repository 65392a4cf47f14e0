/* Names for objects that may be destroyed while a script still holds them. */
#pragma once

#include "runtime/base/array.h"

/* All zeroes is null. A slot's generation grows each time it is freed, so a stale handle never finds a new object. */
typedef struct MoteHandle {
    uint32_t index, generation;
} MoteHandle;

typedef struct MoteHandleSlot {
    void *object;
    uint32_t generation;
    uint32_t next_free; /* one more than its index */
} MoteHandleSlot;

typedef struct MoteHandles {
    MOTE_ARRAY(MoteHandleSlot) slots;
    uint32_t first_free; /* one more than its index */
    uint32_t count;
} MoteHandles;

MoteStatus mote_handles_add(MoteHandles *handles, void *object, MoteHandle *handle);
void mote_handles_remove(MoteHandles *handles, MoteHandle handle);

/* Null for a null or stale handle. */
static inline void *mote_handles_find(const MoteHandles *handles, MoteHandle handle) {
    if (handle.index >= handles->slots.count) return NULL;
    const MoteHandleSlot *slot = &handles->slots.items[handle.index];
    return slot->generation == handle.generation ? slot->object : NULL;
}
