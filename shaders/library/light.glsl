// The splats' accumulators: BOUNDS_WORDS, and then red, green and blue in fixed point for each pixel.
// The bounds are the rectangle that holds any light. Its left and bottom count back from the far sides, so that all
// four only grow, and zeroes mean no light.

#define LIGHT_UNIT 65536.0
#define LIGHT_FULL 0x80000000u

#ifdef LIGHT_AS_TEXTURE
layout(binding = UNIT_LIGHT) uniform usamplerBuffer light_words;

uint light_word(uint index) { return texelFetch(light_words, int(index)).r; }
#else
layout(std430, binding = BINDING_TOTALS) restrict buffer Light {
    coherent ivec4 bounds;
    uint light[];
};
#endif

// From the end of the bounds.
uint light_index(ivec2 pixel) { return (uint(pixel.y) * uint(view.size.x) + uint(pixel.x)) * 3u; }
