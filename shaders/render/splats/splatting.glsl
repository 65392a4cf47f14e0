// Adds sprites to the accumulators.
#include "render/fog.glsl"
#include "render/softness.glsl"
#include "render/splats/accumulating.glsl"

void splat_pixel(Sprite s, ivec2 pixel, uint noise) {
    vec2 away = vec2(pixel) + 0.5 - s.center;
    vec2 uv = vec2(dot(away, s.right), dot(away, up_from(s.right))) / s.material.size;
    if (s.right.y != 0.0 && max(abs(uv.x), abs(uv.y)) > 0.5) return;
    if (is_hidden(pixel, s.depth)) return;
    float share = softness(s.material.style, pixel, distance_of(s), s.depth_fade) * through_fog(pixel, distance_of(s));
    add_to_pixel(pixel, shade(s.material, uv).rgb * share, noise);
}

// Splats a sprite in one thread.
void splat_alone(Sprite s, ivec4 pixels, uint noise) {
    if (any(greaterThanEqual(pixels.xy, pixels.zw))) return;
    // One loop that tests at its end: a software driver runs a loop's body once more than a test at its start asks.
    ivec2 pixel = pixels.xy;
    do {
        splat_pixel(s, pixel, noise);
        pixel = pixel.x + 1 < pixels.z ? ivec2(pixel.x + 1, pixel.y) : ivec2(pixels.x, pixel.y + 1);
    } while (pixel.y < pixels.w);
}

// Splats a sprite in a warp of threads, so that their atomics fall side by side in memory.
void splat_as_warp(Sprite s, ivec4 pixels, uint noise) {
    ivec2 size = pixels.zw - pixels.xy;
    for (int i = int(gl_LocalInvocationID.x % WARP_THREADS); i < size.x * size.y; i += int(WARP_THREADS)) {
        int y = int((float(i) + 0.5) / float(size.x));
        splat_pixel(s, pixels.xy + ivec2(i - y * size.x, y), noise);
    }
}

// A rectangle, as `widen_bounds` takes it.
ivec4 bounds_of(ivec4 pixels) { return ivec4(ivec2(view.size) - pixels.xy, pixels.zw); }

uint noise_of(uint key, float fraction) { return hash(key ^ floatBitsToUint(fraction)); }
