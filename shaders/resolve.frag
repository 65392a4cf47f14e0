// Moves accumulated light to the surface, and leaves the accumulators zero.
#include "library/view.glsl"
#include "library/light.glsl"

out vec4 color;

float take_light(ivec2 pixel, uint channel) {
    uint amount = light[light_index(pixel, channel)];
    if (amount != 0u) light[light_index(pixel, channel)] = 0u;
    return float(amount) / LIGHT_UNIT;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - view.corner;
    color = vec4(take_light(pixel, 0u), take_light(pixel, 1u), take_light(pixel, 2u), 0.0);
}
