// Fades what is drawn as it nears the scene behind it.
#include "render/view.glsl"

#ifdef DEPTH_FADE
layout(binding = UNIT_DEPTH_COPY) uniform sampler2D faded_into;

// The pixel counts from the viewport's corner, the distance is ahead of the eye, and the fade takes `reach` metres.
float softness(ivec2 pixel, float distance, float reach) {
    if (view.has_depth_copy == 0u || reach <= 0.0) return 1.0;
    float depth = texelFetch(faded_into, pixel, 0).r;
    return depth != view.far_depth ? clamp((distance_at(depth) - distance) / reach, 0.0, 1.0) : 1.0;
}
#else
float softness(ivec2 pixel, float distance, float reach) { return 1.0; }
#endif

// The same, with the fade near the eye. `fades` is `depth_fade` and `near_fade`.
float fade_of(ivec2 pixel, float distance, vec2 fades) {
    float share = softness(pixel, distance, fades.x);
#if defined(NEAR_FADE) && !defined(BLEND_CUTOUT)
    if (fades.y > 0.0 && view.is_shadow == 0u) share *= clamp(2.0 * distance / fades.y - 1.0, 0.0, 1.0);
#endif
    return share;
}
