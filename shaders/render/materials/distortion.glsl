// Shifts a copy of the picture by what the hazes have drawn. Each pixel of their surface has the sum of their shifts,
// in pixels, and in its alpha how far ahead of the eye the farthest of them is.
#include "render/softness.glsl"

layout(binding = UNIT_SHIFTS) uniform sampler2D shifts;
layout(binding = UNIT_PICTURE_COPY) uniform sampler2D picture;

ivec2 inside(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(view.size) - 1); }

// Whether anything in front of the hazes has coloured a block of four pixels. With several samples in a pixel, only
// the depth of one is known, so the pixels around the block count too.
bool is_covered(ivec2 corner, float distance) {
    int margin = int(view.is_multisampled), side = 2 + 2 * margin;
    bool covered = false;
    for (int i = 0; i < side * side; i++)
        covered = covered || depth_gap(inside(corner - margin + ivec2(i % side, i / side)), distance) < 0.0;
    return covered;
}

// False where the picture stays as it is.
bool distort(ivec2 pixel, vec4 haze, out vec4 color) {
    if (haze.xy == vec2(0.0)) return false;
    vec2 source = vec2(pixel) - clamp(haze.xy, -view.size, view.size), between = fract(source);
    ivec2 corner = ivec2(floor(source));
    if (is_covered(corner, haze.a)) return false;
    vec4 low =
        mix(texelFetch(picture, inside(corner), 0), texelFetch(picture, inside(corner + ivec2(1, 0)), 0), between.x);
    vec4 high = mix(texelFetch(picture, inside(corner + ivec2(0, 1)), 0), texelFetch(picture, inside(corner + 1), 0),
                    between.x);
    color = mix(low, high, between.y);
    // An infinity in the picture would spread as NaN.
    return all(lessThan(floatBitsToUint(color) & 0x7fffffffu, uvec4(0x7f800000u)));
}
