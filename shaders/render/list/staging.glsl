// What the kernels that stage share. layout/draw_list.glsl says what their page jobs hold.
#define STAGES
#include "render/list/marks.glsl"
#include "render/list/staged.glsl"
#include "render/materials/staging.glsl"

// Gives the address of one slot's room. What is claimed lies in the order of the atomics, but the order of drawing does
// not depend on that. False if there is no room left.
bool claim(PageJob job, uint slot, uint vectors, out uint address) {
    address = job.detail + slot * vectors;
    if (job.detail != NO_ROOM) return true;
    uint claimed = atomicAdd(marks[0], vectors) + vectors;
    address = uint(staged.length()) - claimed;
    return claimed <= UNEXPECTED_VECTORS;
}

// The greater the number, the smaller its key.
uint falling_key(float number) {
    uint bits = floatBitsToUint(number);
    return bits == 0x80000000u ? 0x7fffffffu : bits >> 31 != 0u ? bits : bits ^ 0x7fffffffu;
}

// `position` is from the eye.
uint sort_key(Particle p, vec3 position) {
    return falling_key(has(SORTS_BY_AGE) ? p.age : dot(position, view.forward));
}

// The key of a splat seeds its rounding.
void mark(PageJob job, uint slot, uint kind, uint address, uint key) {
    uint position = job.position % (1u << POSITION_BITS);
    marks[item_word(position, slot) + ITEM_KEY] = key;
    marks[item_word(position, slot) + ITEM_ADDRESS] = address;
    atomicOr(marks[BLOCK_WORD(position) + kind + slot / 32u], 1u << slot % 32u);
}

uint texture_slot_bits(PageJob job) { return job.position & SLOT_MASK << TEXTURE_SLOT_SHIFT; }
