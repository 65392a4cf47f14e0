// What the kernels that stage share. layout/draw_list.glsl says what their page jobs hold.
#define STAGES
#include "render/list/staged.glsl"
#include "backend/staging.glsl"
#include "render/materials/staging.glsl"

// The greater the number, the smaller its key.
uint falling_key(float number) {
    uint bits = floatBitsToUint(number);
    return bits == 0x80000000u ? 0x7fffffffu : bits >> 31 != 0u ? bits : bits ^ 0x7fffffffu;
}

// `position` is from the eye.
uint sort_key(Particle p, vec3 position) {
    return falling_key(has(SORTS_BY_AGE) ? p.age : dot(position, view.forward));
}

uint texture_slot_bits(PageJob job) { return job.position & SLOT_MASK << TEXTURE_SLOT_SHIFT; }
