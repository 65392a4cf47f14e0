#include "runtime/base/handles.h"

MoteStatus mote_handles_add(MoteHandles *handles, void *object, MoteHandle *handle) {
    if (!handles->first_free) {
        MOTE_TRY(MOTE_PUSH(handles->slots, (MoteHandleSlot){.generation = 1}));
        handles->first_free = handles->slots.count;
    }
    MoteHandleSlot *slot = &handles->slots.items[handles->first_free - 1];
    *handle = (MoteHandle){handles->first_free - 1, slot->generation};
    slot->object = object;
    handles->first_free = slot->next_free;
    handles->count++;
    return MOTE_OK;
}

void mote_handles_remove(MoteHandles *handles, MoteHandle handle) {
    handles->slots.items[handle.index] = (MoteHandleSlot){
        .generation = handle.generation == UINT32_MAX ? 1 : handle.generation + 1,
        .next_free = handles->first_free,
    };
    handles->first_free = handle.index + 1;
    handles->count--;
}
