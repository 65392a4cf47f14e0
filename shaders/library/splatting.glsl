// Adds sprites to the accumulators. Integer sums do not depend on the order of their atomics.
#include "library/sprite.glsl"
#include "library/light.glsl"

layout(binding = UNIT_DEPTH) uniform sampler2D scene_depth;

// The pixels whose centres may lie in a sprite: from xy, up to but not including zw.
ivec4 pixels_of(Sprite s) {
    vec2 reach = 0.5 * (abs(s.right) * s.paint.size.x + abs(s.right.yx) * s.paint.size.y);
    return ivec4(clamp(floor(vec4(s.center - reach, s.center + reach) + 0.5), vec4(0.0), view.size.xyxy));
}

uint adding_fills(uint word, uint amount) {
    return uint(amount != 0u && atomicAdd(light[word], amount) >= LIGHT_FULL - amount);
}

// A sum that passes LIGHT_FULL is put back to it. However the threads interleave, the last to touch it does that.
void add_light(uint word, uvec3 amount) {
    uint full =
        adding_fills(word, amount.r) | adding_fills(word + 1u, amount.g) << 1 | adding_fills(word + 2u, amount.b) << 2;
    for (; full != 0u; full &= full - 1u) atomicExchange(light[word + uint(findLSB(full))], LIGHT_FULL);
}

void splat_pixel(Sprite s, ivec2 pixel, uint noise) {
    vec2 away = vec2(pixel) + 0.5 - s.center;
    vec2 uv = vec2(dot(away, s.right), dot(away, vec2(-s.right.y, s.right.x))) / s.paint.size;
#ifdef TURNS
    if (max(abs(uv.x), abs(uv.y)) > 0.5) return;
#endif
    if (view.depth_test != 0u && s.depth > texelFetch(scene_depth, pixel + view.corner, 0).r) return;

    // Rounding up by chance lets light far below one unit add up.
    float chance = float((noise + uint(pixel.x) * 0xc13fa9a9u + uint(pixel.y) * 0x91e10da5u) >> 16) / 65536.0;
    uvec3 amount = uvec3(min(shade(s.paint, uv).rgb * LIGHT_UNIT + chance, float(LIGHT_FULL / 2u)));
    add_light(light_index(pixel), amount);
}

uint noise_of(uint index, uint slot, Row row) {
    return hash((index * PAGE_SLOTS + slot) ^ row.head.seed ^ floatBitsToUint(row.head.fraction));
}
