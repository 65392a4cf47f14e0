// Fades what is drawn as it nears the scene behind it.
#include "render/style.glsl"

layout(binding = UNIT_DEPTH_COPY) uniform sampler2D faded_into;

// How far the scene is behind a distance ahead of the eye, or infinity. The pixel counts from the viewport's corner.
float depth_gap(ivec2 pixel, float distance) {
    float depth = view.has_depth_copy != 0u ? texelFetch(faded_into, pixel, 0).r : view.far_depth;
    return depth != view.far_depth ? distance_at(depth, vec2(pixel) + 0.5) - distance : uintBitsToFloat(0x7f800000u);
}

// The fade takes `reach` metres.
float softness(uint style, ivec2 pixel, float distance, float reach) {
    if (!is_styled(style, DEPTH_FADES) || view.has_depth_copy == 0u || reach <= 0.0) return 1.0;
    return clamp(depth_gap(pixel, distance), 0.0, reach) / reach;
}

// The same, with the fade near the eye. `fades` is `depth_fade` and `near_fade`.
float fade_of(uint style, ivec2 pixel, float distance, vec2 fades) {
    return softness(style, pixel, distance, fades.x) * near_share(fades.y, distance);
}
