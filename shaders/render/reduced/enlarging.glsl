// Finds the colour that a smaller surface has at a pixel of the full one. It blends the four that are nearest, and
// favours those at the pixel's own depth, so that particles end where the scene's edges do.
// work: the corner of the viewport in the full depth.
#include "render/view.glsl"

uniform uvec3 work;
layout(binding = UNIT_REDUCED) uniform sampler2D picture;
layout(binding = UNIT_DEPTH_COPY) uniform sampler2D small_depth;
layout(binding = UNIT_DEPTH) uniform sampler2D full_depth;

// Distances that differ by less than this share count as the same.
const float SAME_DEPTH = 0.01;

// Those that differ by more than this share belong to different objects.
const float OTHER_OBJECT = 0.1;

float finite_distance(float depth, vec2 point) { return depth == view.far_depth ? 1e9 : distance_at(depth, point); }

// By what share a small pixel's distance differs from this one.
float apart_from(ivec2 pixel, float own) {
    vec2 point = (vec2(pixel) + 0.5) * view.size / vec2(textureSize(small_depth, 0));
    float other = finite_distance(texelFetch(small_depth, pixel, 0).r, point);
    return max(abs(other - own) / max(max(abs(own), abs(other)), 1e-9), SAME_DEPTH);
}

// At the corner of an object all four may be at another depth. The pixels on each side of its own block are tried then.
ivec2 closest_around(ivec2 block, ivec2 last, float own) {
    ivec2 closest = block;
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = clamp(block + (i < 2 ? ivec2(2 * i - 1, 0) : ivec2(0, 2 * i - 5)), ivec2(0), last);
        if (apart_from(pixel, own) < apart_from(closest, own)) closest = pixel;
    }
    return closest;
}

// `pixel` counts from the viewport's corner.
vec4 enlarged(ivec2 pixel) {
    vec2 uv = (vec2(pixel) + 0.5) / view.size;
    ivec2 last = textureSize(picture, 0) - 1;
    vec2 place = uv * vec2(last + 1) - 0.5, between = fract(place);
    ivec2 low = max(ivec2(floor(place)), 0), high = min(ivec2(floor(place)) + 1, last);
    ivec2 pixels[4] = ivec2[](low, ivec2(high.x, low.y), ivec2(low.x, high.y), high);
    mat4 colors;
    for (int i = 0; i < 4; i++) colors[i] = texelFetch(picture, pixels[i], 0);
    if (colors == mat4(0.0)) return vec4(0.0);

    vec4 weights =
        vec4(1.0 - between.x, between.x, 1.0 - between.x, between.x) * vec4(vec2(1.0 - between.y), between.yy);
    if (view.depth_test != 0u) {
        float own = finite_distance(texelFetch(full_depth, pixel + ivec2(work.xy), 0).r, vec2(pixel) + 0.5);
        vec4 apart;
        for (int i = 0; i < 4; i++) apart[i] = apart_from(pixels[i], own);
        weights = (weights + 1e-3) / (apart * apart) * step(apart, vec4(OTHER_OBJECT));
        if (weights == vec4(0.0)) return texelFetch(picture, closest_around(ivec2(uv * vec2(last + 1)), last, own), 0);
    }
    return colors * weights / dot(weights, vec4(1.0));
}
