// The splats' accumulators: red, green and blue in fixed point, for each pixel.

#define LIGHT_UNIT 65536.0
#define LIGHT_FULL 0x80000000u

layout(std430, binding = BINDING_TOTALS) restrict buffer Light {
    // The rectangle that holds any light. Its left and bottom count back from the far sides, so that all four
    // only grow, and zeroes mean no light.
    coherent ivec4 bounds;
    uint light[];
};

uint light_index(ivec2 pixel) { return (uint(pixel.y) * uint(view.size.x) + uint(pixel.x)) * 3u; }

// Gives a pixel's light, and leaves its accumulators zero.
vec3 take_light(ivec2 pixel) {
    uint word = light_index(pixel);
    uvec3 amount = uvec3(light[word], light[word + 1u], light[word + 2u]);
    if (amount != uvec3(0u)) light[word] = light[word + 1u] = light[word + 2u] = 0u;
    return vec3(amount) / LIGHT_UNIT;
}
