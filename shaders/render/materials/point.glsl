// What a material knows of the point that it shades, and how it reads what was staged and its textures.
#include "render/list/staged.glsl"
#include "render/materials/layout.glsl"

struct SurfacePoint {
    vec2 uv;        // as in `shade`
    mat2 steps;     // what the next pixel each way adds to that
    vec3 position;  // from the eye, in world axes
    mat2x3 ways;    // what the next pixel each way adds to that
    float distance; // ahead of the eye
    vec3 normal;    // a unit vector, where the style has READS_SURFACE or LIT_PER_PIXEL
    float spread;   // of a pixel, in uv
};

MaterialHead material_head;
SurfacePoint surface_point;

bool is_flagged(uint flags) { return (material_head.flags & flags) != 0u; }

// On a ribbon, this is between the values of two particles.
vec4 blended_floats(uint address) {
    vec4 newer = staged_floats(address);
#ifndef DRAWS_MESHES
    if (material_shares.y > 0.0) {
        vec4 older = staged_floats(address + material_head.vectors);
        return mix(mix(newer, older, material_shares.y), newer, equal(newer, older));
    }
#endif
    return newer;
}

// From 0 to 1, from the top left.
vec2 picture_uv() { return vec2(0.5 + surface_point.uv.x, 0.5 - surface_point.uv.y); }

vec4 straight(vec4 texel) { return vec4(texel.rgb / max(texel.a, 1e-9), texel.a); }

// As a paint program would show it over black. The colour is straight, and linear.
float brightness_of(vec4 color) { return dot(to_srgb(color.rgb), vec3(0.2126, 0.7152, 0.0722)) * color.a; }

// `tiling` is a scale and an offset. The level of detail is found as `slant` finds it.
vec4 sample_tiled(uint slot, vec4 tiling, float layer) {
    float spread = surface_point.spread * sqrt(abs(tiling.x * tiling.y));
    return sample_slot_spread(slot, vec3(picture_uv() * tiling.xy + tiling.zw, layer), spread);
}
