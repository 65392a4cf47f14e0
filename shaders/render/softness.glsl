// Fades what is drawn as it nears the scene behind it.
#include "render/style.glsl"

layout(binding = UNIT_DEPTH_COPY) uniform sampler2D faded_into;

// The pixel counts from the viewport's corner, the distance is ahead of the eye, and the fade takes `reach` metres.
float softness(uint style, ivec2 pixel, float distance, float reach) {
    if (!is_styled(style, DEPTH_FADES) || view.has_depth_copy == 0u || reach <= 0.0) return 1.0;
    float depth = texelFetch(faded_into, pixel, 0).r;
    return depth != view.far_depth ? clamp((distance_at(depth, vec2(pixel) + 0.5) - distance) / reach, 0.0, 1.0) : 1.0;
}

// The same, with the fade near the eye. `fades` is `depth_fade` and `near_fade`.
float fade_of(uint style, ivec2 pixel, float distance, vec2 fades) {
    return softness(style, pixel, distance, fades.x) * near_share(fades.y, distance);
}
