// The splats' accumulators: fixed-point light, a plane for each channel.

#define LIGHT_UNIT 65536.0
#define LIGHT_FULL 0x80000000u

layout(std430, binding = BINDING_TOTALS) restrict buffer Light {
    // The rectangle that holds any light. Its left and bottom count back from the far sides, so that all four
    // only grow, and zeroes mean no light.
    coherent ivec4 bounds;
    uint light[];
};

uint light_index(ivec2 pixel, uint channel) {
    return (channel * uint(view.size.y) + uint(pixel.y)) * uint(view.size.x) + uint(pixel.x);
}
