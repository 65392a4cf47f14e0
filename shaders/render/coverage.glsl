// How much of a sprite's colour lands on a point of it. Splats and quads both draw with this.
#include "library/color.glsl"

struct MaterialInputs {
    vec4 color;  // premultiplied
    vec4 frames; // two layers of the texture, how far to fade between them, and the level of detail
    vec2 size;   // in pixels
};

#if defined(SPRITE_SQUARE)
#define MEAN_COVERAGE 1.0
float shape_coverage(vec2 uv, vec2 size) { return 1.0; }

#elif defined(SPRITE_SOFT)
#define MEAN_COVERAGE 0.2617994
float shape_coverage(vec2 uv, vec2 size) {
    float falling = max(0.0, 1.0 - 4.0 * dot(uv, uv));
    return falling * falling;
}

#elif defined(SPRITE_DISC)
#define MEAN_COVERAGE 0.7853982
// The quad cuts off some of the soft rim, and a slightly larger circle makes up for it.
float shape_coverage(vec2 uv, vec2 size) {
    float across = min(size.x, size.y);
    return clamp((0.5 - length(uv)) * across + 0.5 + 0.25 / across, 0.0, 1.0);
}

#elif defined(SPRITE_TRIANGLE)
#define MEAN_COVERAGE 0.5
float shape_coverage(vec2 uv, vec2 size) {
    float inside = 0.25 - 0.5 * uv.y - abs(uv.x);
    return clamp(inside / length(vec2(1.0, 0.5) / size) + 0.5, 0.0, 1.0);
}
#endif

#ifdef SPRITE_TEXTURE
layout(binding = UNIT_SPRITE) uniform sampler2DArray cells;

vec4 texel(MaterialInputs material, vec2 uv) {
    vec2 at = vec2(0.5 + uv.x, 0.5 - uv.y);
    vec4 color = textureLod(cells, vec3(at, material.frames.x), material.frames.w);
#ifdef CROSSFADE
    color = mix(color, textureLod(cells, vec3(at, material.frames.y), material.frames.w), material.frames.z);
#endif
#ifdef GAMMA_SPACE_TARGET
    float cover = max(color.a, max(color.r, max(color.g, color.b)));
    color.rgb = to_srgb(color.rgb / max(cover, 1e-9)) * cover;
#endif
    return color;
}
#endif

// `uv` runs from -0.5 to 0.5 across the sprite, with v up. A sprite of one pixel shows its mean.
vec4 shade(MaterialInputs material, vec2 uv) {
#ifdef SPRITE_TEXTURE
    return material.color * texel(material, uv);
#else
    return material.color * (material.size == vec2(1.0) ? MEAN_COVERAGE : shape_coverage(uv, material.size));
#endif
}
