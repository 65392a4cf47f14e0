// The splats' accumulators: BOUNDS_WORDS, and then red, green and blue in fixed point for each pixel.
// The bounds are the rectangle that holds any light. Its left and bottom count back from the far sides, so that all
// four only grow, and zeroes mean no light.
//
// With PACKED_ACCUMULATORS, a pixel's channels share a 64-bit sum, so that a splat takes one atomic and not three. The
// sums come first, and the three words of each pixel follow them all: these count the times that each channel has
// overflowed.

#define LIGHT_UNIT 65536.0
#define LIGHT_FULL 0x80000000u
#define CHANNEL_BITS 21

#ifdef ACCUMULATORS_AS_TEXTURE
layout(binding = UNIT_ACCUMULATORS) uniform usamplerBuffer accumulator_words;

uint header_word(int index) { return texelFetch(accumulator_words, index).r; }
uint accumulator_word(uint index) { return header_word(int(BOUNDS_WORDS + index)); }
bool has_overflowed() { return header_word(4) != 0u; }
#else
// Only a pass that writes the header needs it coherent, and that keeps every read of it out of the nearest cache.
#ifndef HEADER_ACCESS
#define HEADER_ACCESS
#endif
layout(std430, binding = BINDING_TOTALS) buffer AccumulatedLight {
    HEADER_ACCESS ivec4 bounds;
    HEADER_ACCESS uvec4 overflowed; // x, if any channel has
    uint light[];
};

uint accumulator_word(uint index) { return light[index]; }
bool has_overflowed() { return overflowed.x != 0u; }
#endif

uint pixel_index(ivec2 pixel) { return uint(pixel.y) * uint(view.size.x) + uint(pixel.x); }

uvec3 three_words(uint word) {
    return uvec3(accumulator_word(word), accumulator_word(word + 1u), accumulator_word(word + 2u));
}

#ifdef PACKED_ACCUMULATORS
uint channels_index(uint pixel) { return 2u * uint(view.size.x) * uint(view.size.y) + 3u * pixel; }

uvec3 unpack_channels(uvec2 sum) {
    return uvec3(sum.x, sum.x >> CHANNEL_BITS | sum.y << (32 - CHANNEL_BITS), sum.y >> (2 * CHANNEL_BITS - 32)) %
           (1u << CHANNEL_BITS);
}

// An overflow also adds one to the next channel, which is taken back here.
vec3 light_at(uint pixel) {
    vec3 low = vec3(unpack_channels(uvec2(accumulator_word(2u * pixel), accumulator_word(2u * pixel + 1u))));
    if (!has_overflowed()) return low / LIGHT_UNIT;
    vec3 overflows = vec3(three_words(channels_index(pixel)));
    vec3 units = overflows * float(1 << CHANNEL_BITS) + (low - vec3(0.0, overflows.rg));
    return clamp(units, 0.0, float(LIGHT_FULL)) / LIGHT_UNIT;
}
#else
uint channels_index(uint pixel) { return 3u * pixel; }

vec3 light_at(uint pixel) { return vec3(three_words(channels_index(pixel))) / LIGHT_UNIT; }
#endif
