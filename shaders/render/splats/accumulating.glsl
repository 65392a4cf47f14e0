// Adds light to the accumulators. Integer sums do not depend on the order of their atomics.
#define HEADER_ACCESS coherent
#include "render/splats/accumulators.glsl"

layout(binding = UNIT_DEPTH) uniform sampler2D scene_depth;

uint adding_fills(uint word, uint amount) {
    return uint(amount != 0u && atomicAdd(light[word], amount) >= LIGHT_FULL - amount);
}

// A sum that passes LIGHT_FULL is put back to it. However the threads interleave, the last to touch it does that.
void add_channels(uint word, uvec3 amount) {
    uint full =
        adding_fills(word, amount.r) | adding_fills(word + 1u, amount.g) << 1 | adding_fills(word + 2u, amount.b) << 2;
    for (; full != 0u; full &= full - 1u) atomicExchange(light[word + uint(findLSB(full))], LIGHT_FULL);
}

#ifdef PACKED_ACCUMULATORS
layout(std430, binding = BINDING_TOTALS) buffer PackedAccumulators {
    uvec4 header[BOUNDS_WORDS / 4u];
    uint64_t sums[];
};

// What the sum held before says whether this addition is the one that overflows a channel.
void add_light(uint pixel, uvec3 amount) {
    if (amount == uvec3(0u)) return;
    uint carry;
    uint low = uaddCarry(amount.r, amount.g << CHANNEL_BITS, carry);
    uint high = (amount.g >> (32 - CHANNEL_BITS)) + (amount.b << (2 * CHANNEL_BITS - 32)) + carry;
    uvec3 reached = unpack_channels(unpackUint2x32(atomicAdd(sums[pixel], packUint2x32(uvec2(low, high))))) + amount;
    if ((reached.r | reached.g | reached.b) >> CHANNEL_BITS == 0u) return;
    reached.g += reached.r >> CHANNEL_BITS;
    reached.b += reached.g >> CHANNEL_BITS;
    add_channels(channels_index(pixel), reached >> CHANNEL_BITS);
    if (!has_overflowed()) overflowed.x = 1u;
}
#else
void add_light(uint pixel, uvec3 amount) { add_channels(channels_index(pixel), amount); }
#endif

void widen_bounds(ivec4 touched) {
    if (!any(greaterThan(touched, bounds))) return;
    atomicMax(bounds.x, touched.x);
    atomicMax(bounds.y, touched.y);
    atomicMax(bounds.z, touched.z);
    atomicMax(bounds.w, touched.w);
}

bool is_hidden(ivec2 pixel, float depth) {
    return view.depth_test != 0u && is_farther(depth, texelFetch(scene_depth, pixel + view.corner, 0).r);
}

// Rounding up by chance lets light far below one unit add up.
void add_to_pixel(ivec2 pixel, vec3 color, uint noise) {
    float chance = float((noise + uint(pixel.x) * 0xc13fa9a9u + uint(pixel.y) * 0x91e10da5u) >> 16) / 65536.0;
    add_light(pixel_index(pixel), uvec3(min(color * LIGHT_UNIT + chance, float(LIGHT_FULL / 2u))));
}
