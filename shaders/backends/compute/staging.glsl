// Gives what is staged its room, and marks it.
#include "render/list/marks.glsl"

// Gives the address of one slot's room. What is claimed lies in the order of the atomics, but the order of drawing does
// not depend on that. False if there is no room left.
bool claim(PageJob job, uint slot, uint vectors, out uint address) {
    address = job.detail + slot * vectors;
    if (job.detail != NO_ROOM) return true;
    uint claimed = atomicAdd(marks[0], vectors) + vectors;
    address = uint(staged.length()) - claimed;
    return claimed <= UNEXPECTED_VECTORS;
}

// The key of a splat seeds its rounding.
void mark(PageJob job, uint slot, uint kind, uint address, uint key) {
    uint position = job.position % (1u << POSITION_BITS);
    marks[item_word(position, slot) + ITEM_KEY] = key;
    marks[item_word(position, slot) + ITEM_ADDRESS] = address;
    atomicOr(marks[BLOCK_WORD(position) + kind + slot / 32u], 1u << slot % 32u);
}
