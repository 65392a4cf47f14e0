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
    vec2 rates;     // how much of u and of v a pixel covers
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

// Whether it is a sprite that faces the screen.
bool is_billboard() {
#ifdef DRAWS_MESHES
    return false;
#else
    return !is_styled(style, IS_STRIP | IS_ORIENTED) && !is_flagged(IS_DECAL);
#endif
}

// A sprite's normals are those of a ball that faces the screen. This turns the ball to face the eye, so that its rim is
// the same all round, at the side of the picture too.
vec3 normal_for_rims(vec3 to_eye) {
    vec3 normal = surface_point.normal, halfway = to_eye - view.forward;
    if (!is_billboard() || is_styled(style, HAS_NORMAL_MAP)) return normal;
    return normal -
           2.0 * (halfway * (dot(normal, halfway) / dot(halfway, halfway)) + to_eye * dot(normal, view.forward));
}

vec4 straight(vec4 texel) { return vec4(texel.rgb / max(texel.a, 1e-9), texel.a); }

// Its alpha, or more for a premultiplied texel that glows.
float cover_of(vec4 texel) { return max(texel.a, max(texel.r, max(texel.g, texel.b))); }

// As a paint program would show it over black. The texel is premultiplied, and linear. The textures of masks and of
// erosion hold this already.
float brightness_of(vec4 texel) {
    float cover = cover_of(texel);
    return dot(to_srgb(texel.rgb / max(cover, 1e-9)), vec3(0.2126, 0.7152, 0.0722)) * cover;
}

// The level of detail, as `slant` finds it. `size` is in texels, and `rates` is how much of that a pixel covers.
float level_in(ivec3 size, vec2 rates) {
    vec2 texels = vec2(size.xy) * rates;
    // A scale of 0 reads one line of the texture, so only the other axis counts.
    texels = mix(texels, texels.yx, equal(texels, vec2(0.0)));
    return 0.5 * log2(max(texels.x * texels.y, 1e-12));
}

#define SAMPLE(texture) textureSize(texture, 0)
ivec3 size_of_slot(uint slot) { RETURN_SAMPLE }
#undef SAMPLE

// `tiling` is a scale and an offset.
vec4 sample_tiled(uint slot, vec4 tiling, float layer) {
    float level = level_in(size_of_slot(slot), surface_point.rates * abs(tiling.xy));
    return sample_slot(slot, vec3(picture_uv() * tiling.xy + tiling.zw, layer), level);
}
