// How much of a particle's colour lands on a point of it. Every renderer shades with `shade`.
#include "render/style.glsl"

struct MaterialInputs {
    vec4 color;  // premultiplied
    vec4 frames; // two layers of the texture, how far to fade between them, and the level of detail
    vec2 size;   // in pixels
    uint style;
};

#ifdef OWN_PIXEL
#define TEXTURE_SLOTS MATERIAL_TEXTURE_SLOTS
#define SLOT_CASES SLOT_CASE(1) SLOT_CASE(2)
#elif defined(SOFTWARE)
#define TEXTURE_SLOTS SOFTWARE_TEXTURE_SLOTS
#define SLOT_CASES SLOT_CASE(1) SLOT_CASE(2) SLOT_CASE(3)
#elif defined(FRAGMENT_BACKEND)
#define TEXTURE_SLOTS FRAGMENT_TEXTURE_SLOTS
#define SLOT_CASES SLOT_CASE(1) SLOT_CASE(2) SLOT_CASE(3) SLOT_CASE(4) SLOT_CASE(5) SLOT_CASE(6) SLOT_CASE(7)
#else
#define TEXTURE_SLOTS MOST_TEXTURE_SLOTS
// clang-format off
#define SLOT_CASES SLOT_CASE(1) SLOT_CASE(2) SLOT_CASE(3) SLOT_CASE(4) SLOT_CASE(5) SLOT_CASE(6) SLOT_CASE(7) \
    SLOT_CASE(8) SLOT_CASE(9) SLOT_CASE(10) SLOT_CASE(11)
// clang-format on
#endif

layout(binding = UNIT_SPRITES) uniform sampler2DArray sprite_textures[TEXTURE_SLOTS];

#define SLOT_CASE(slot) \
    case slot: \
        return SAMPLE(sprite_textures[slot]);

// GLSL promises only that a whole draw can share an index into samplers. NVIDIA's extension lets each thread have its
// own.
#ifdef PACKED_ACCUMULATORS
#define RETURN_SAMPLE return SAMPLE(sprite_textures[slot]);
#else
#define RETURN_SAMPLE \
    switch (int(slot)) { SLOT_CASES } \
    return SAMPLE(sprite_textures[0]);
#endif

#define SAMPLE(texture) textureLod(texture, at, level)
vec4 sample_slot(uint slot, vec3 at, float level){RETURN_SAMPLE}
#undef SAMPLE

vec4 texel(MaterialInputs material, vec2 uv) {
    vec2 at = vec2(0.5 + uv.x, 0.5 - uv.y);
    uint slot = material.style >> TEXTURE_SLOT_SHIFT;
    vec4 color = sample_slot(slot, vec3(at, material.frames.x), material.frames.w);
    if (is_styled(material.style, CROSSFADES))
        color = mix(color, sample_slot(slot, vec3(at, material.frames.y), material.frames.w), material.frames.z);
    if (view.gamma_space != 0u) {
        float cover = max(color.a, max(color.r, max(color.g, color.b)));
        color.rgb = to_srgb(color.rgb / max(cover, 1e-9)) * cover;
    }
    return color;
}

float ghost_coverage(uint shape, vec2 at) {
    float reach = shape == GHOST_HEXAGON ? max(abs(at.y) * 1.1547005, abs(at.x) + abs(at.y) * 0.5773503) : length(at);
    float falling = max(1.0 - reach * reach, 0.0), rim = 1.0 - smoothstep(0.9, 1.0, reach);
    if (shape == GHOST_SOFT) return falling * falling;
    return shape == GHOST_RING ? rim * smoothstep(0.7, 0.92, reach) : rim;
}

// A sprite of one pixel shows its mean.
float shape_coverage(uint shape, vec2 uv, vec2 size) {
    bool is_one_pixel = size == vec2(1.0);
    if (shape == SPRITE_SOFT) {
        float falling = max(0.0, 1.0 - 4.0 * dot(uv, uv));
        return is_one_pixel ? 0.2617994 : falling * falling;
    }
    if (shape == SPRITE_SQUARE) return 1.0;
    if (shape == SPRITE_DISC) {
        // The quad cuts off some of the soft rim, and a slightly larger circle makes up for it.
        float across = min(size.x, size.y);
        return is_one_pixel ? 0.7853982 : clamp((0.5 - length(uv)) * across + 0.5 + 0.25 / across, 0.0, 1.0);
    }
#ifndef PLAIN
    if (shape >= GHOST_SOFT) return ghost_coverage(shape, 2.0 * uv);
#endif
    float inside = 0.25 - 0.5 * uv.y - abs(uv.x);
    return is_one_pixel ? 0.5 : clamp(inside / length(vec2(1.0, 0.5) / size) + 0.5, 0.0, 1.0);
}

// The level of detail for a size in pixels, from the level at which a cell is one texel.
float level_for(float coarsest, vec2 size) { return coarsest - 0.5 * log2(size.x * size.y); }

// Completes the material of a surface in the world, whose size in pixels changes across it. `across` and `up` are what
// the next pixel each way adds to `uv`.
void slant(inout MaterialInputs material, vec2 across, vec2 up) {
    vec2 size = 1.0 / max(sqrt(across * across + up * up), 1e-6);
    material.frames.w = level_for(material.frames.w, size);
    material.size = max(size, 1.0);
}

// `uv` runs from -0.5 to 0.5 across the sprite, with v up.
vec4 shade(MaterialInputs material, vec2 uv) {
    uint shape = shape_of(material.style);
#ifndef PLAIN
    if (shape == SPRITE_TEXTURE) return material.color * texel(material, uv);
#endif
    return material.color * shape_coverage(shape, uv, material.size);
}
