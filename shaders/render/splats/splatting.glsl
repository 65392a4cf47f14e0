// Adds sprites to the accumulators.
#include "render/sprites/sprite.glsl"
#include "render/softness.glsl"
#include "render/splats/accumulating.glsl"

// The pixels whose centres may lie in a sprite: from xy, up to but not including zw.
ivec4 pixels_of(Sprite s) {
    vec2 reach = 0.5 * (abs(s.right) * s.material.size.x + abs(s.right.yx) * s.material.size.y);
    return ivec4(clamp(floor(vec4(s.center - reach, s.center + reach) + 0.5), vec4(0.0), view.size.xyxy));
}

void splat_pixel(Sprite s, ivec2 pixel, uint noise) {
    vec2 away = vec2(pixel) + 0.5 - s.center;
    vec2 uv = vec2(dot(away, s.right), dot(away, up_from(s.right))) / s.material.size;
#if defined(TURNS) || defined(ALIGN_VELOCITY)
    if (max(abs(uv.x), abs(uv.y)) > 0.5) return;
#endif
    if (is_hidden(pixel, s.depth)) return;
    add_to_pixel(pixel, shade(s.material, uv).rgb * softness(pixel, s.distance, s.depth_fade), noise);
}

uint noise_of(uint index, uint slot, Row row) {
    return hash((index * PAGE_SLOTS + slot) ^ row.head.seed ^ floatBitsToUint(row.head.fraction));
}
