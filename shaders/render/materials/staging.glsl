// Stages a particle's material, in a kernel that has MATERIALS. What includes this has declared `staged`.
#ifdef MATERIALS
#include "layout/draw_list.glsl"
#include "render/materials/layout.glsl"
#ifdef OWN_PIXEL
#include <pixel_inputs>
#endif

bool has_material() { return is_styled(emitter.style, HAS_MATERIAL); }
uint material_vectors(Row row) { return has_material() ? table_words(row, emitter.material).z : 0u; }

// A texture scrolls with its particle's age. A ribbon's particles differ in age, so they take their emitter's clock.
uvec4 tiling_of(Particle p, Row row, vec3 scale, vec3 scroll, vec3 offset) {
    if (has(HAS_RIBBON)) {
        p.age_seconds = row.head.seconds;
        p.age_rest = row.head.fraction;
    }
    return floatBitsToUint(vec4(scale.xy, fract(offset.xy) + vec2(phase_of(p, scroll.x), phase_of(p, scroll.y))));
}

// `position` is that of the page's job. A decal's kernel writes the box itself.
void stage_material(uint address, uint position, Particle p, Row row, Placement placement, Look look) {
    if (!has_material()) return;
    uvec4 words = table_words(row, emitter.material);
    // A ribbon is one surface, so all of its particles pick the same from a range.
    uint own_key = p.key;
    if (has(HAS_RIBBON)) p.key = hash(row.head.seed);
    MaterialValues values = read_material_values(p, row, emitter.material, life_of(p));
    uint flags = words.y, ramp_keys = words.w, next = address + MATERIAL_HEAD_VECTORS;
    stage(address,
          pack_head(MaterialHead(flags, position >> MASK_SLOT_SHIFT & SLOT_MASK, position >> EROSION_SLOT_SHIFT,
                                 words.z, ramp_keys, row.head.counters, own_key)));
    stage(address + 1u, floatBitsToUint(vec4(max(look.intensity, 0.0), look.fade, values.specular, values.shininess)));
    stage(address + 2u, floatBitsToUint(vec4(fades_of(look), look.light_wrap, values.fresnel)));
    stage(address + 3u, tiling_of(p, row, values.uv_scale, values.uv_scroll, values.uv_offset));
    if ((flags & IS_DECAL) != 0u) next += 3u;
    if ((flags & HAS_MASK) != 0u)
        stage(next++, tiling_of(p, row, values.mask_scale, values.mask_scroll, values.mask_offset));
    if ((flags & ERODES) != 0u) {
        Erosion erosion = read_erosion(p, row, emitter.material + MATERIAL_VALUES_TEXELS, life_of(p));
        stage(next++, tiling_of(p, row, erosion.scale, erosion.scroll, erosion.offset));
        stage(next++,
              floatBitsToUint(vec4(erosion.amount, erosion.softness, erosion.edge_width, erosion.edge_intensity)));
        stage(next++, floatBitsToUint(vec4(to_linear(erosion.edge_color.rgb * tint_of(row)), erosion.edge_color.a)));
    }
    for (uint i = 0u; i < ramp_keys; i++) {
        uint at = emitter.material + MATERIAL_VALUES_TEXELS + EROSION_TEXELS + i * RAMP_KEY_TEXELS;
        RampKey key = read_ramp_key(p, row, at, 0.0);
        stage(next++, uvec4(packUnorm2x16(key.color.rg), packUnorm2x16(key.color.ba), floatBitsToUint(key.time),
                            packHalf2x16(vec2(key.bias, key.slope))));
    }
    if ((flags & DISTORTS) != 0u) stage(next++, floatBitsToUint(vec4(values.distortion)));
#ifdef OWN_PIXEL
    stage(next++, floatBitsToUint(instance_tint(row)));
    p.key = own_key;
    stage_pixel_inputs(next, p, row, placement.base);
#endif
}

// A strip fades at each of its corners instead.
Look unfaded(Look look) {
    look.fade = 1.0;
    if (is_styled(emitter.style, BLEND_CUTOUT)) look.near_fade = 0.0;
    return look;
}
#else
#define material_vectors(row) 0u
#define stage_material(address, position, p, row, placement, look)
#endif
