// Runs an emitter's `pixel`, in a program that has OWN_PIXEL.
#include "library/random.glsl"

struct Pixel {
    vec2 uv;
    vec4 color;    // sRGB
    vec3 position; // from the eye
    vec3 normal;
    vec3 to_eye;
    vec2 screen;
    float depth_gap;
};

struct PixelResult {
    vec4 color; // sRGB
    float intensity;
    uint fault;
};

// A macro, so that its index is a constant. It cannot know how fast `uv` changes, and takes it to be as fast as px.uv.
// The pixel function declares `named_textures`.
#define sample_texture(index, uv) \
    as_srgb(textureLod(named_textures[index], vec3(uv, 0.0), \
                       level_in(textureSize(named_textures[index], 0), surface_point.rates)))

vec4 as_srgb(vec4 texel) { return vec4(to_srgb(straight(texel).rgb), texel.a); }

#include <pixel_function>

#ifdef PIXEL_CAN_FAULT
#include "backend/pixel_faults.glsl"
#endif

// The colour is straight and linear, both before and after. One that is not a number draws nothing.
vec4 apply_pixel(vec4 color, ivec2 pixel, vec3 tint) {
    vec2 screen = 0.5 * view.size + (vec2(pixel) + 0.5 - 0.5 * view.size) * view.flip * vec2(1.0, -1.0);
    vec3 to_eye = normalize(towards_eye(surface_point.position));
    Pixel px = Pixel(picture_uv(), vec4(to_srgb(color.rgb), color.a), surface_point.position, normal_for_rims(to_eye),
                     to_eye, screen / view.resolution, depth_gap(pixel, surface_point.distance));
    uint seed = hash(material_head.key ^ hash(uint(pixel.x) | uint(pixel.y) << 16));
    PixelResult result = run_pixel(px, material_address + material_head.vectors, seed);
#ifdef PIXEL_CAN_FAULT
    report_pixel_fault(material_head.counters, result.fault);
#endif
    if (has_nan(result.color) || has_nan(vec4(result.intensity))) return vec4(0.0);
    return vec4(to_linear(clamp(result.color.rgb, 0.0, 1e6) * tint) * clamp(result.intensity, 0.0, 1e15),
                clamp(result.color.a, 0.0, 1.0));
}
