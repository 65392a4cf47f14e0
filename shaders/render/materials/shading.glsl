// The colour of one pixel of a particle that has a material. Until the last step, a colour here is linear, and is
// straight unless the emitter's blend is "premultiplied".
#include "library/ease.glsl"
#include "render/materials/point.glsl"

// By its bits, since a compiler may take it that there is no NaN.
bool has_nan(vec4 v) { return any(greaterThan(floatBitsToUint(v) & 0x7fffffffu, uvec4(0x7f800000u))); }

#include "render/materials/decal.glsl"
#include "render/materials/haze.glsl"
#ifdef OWN_PIXEL
#include "render/materials/pixel.glsl"
#endif

// A half float holds no more, and an infinity in a surface turns to NaN when something covers it.
const float MOST_LIGHT = 65504.0;

// What a colour's light is multiplied by when only a share of it shows. Some surfaces blend sRGB values, so there the
// share must come out whole once the light is encoded.
float light_share(float share) {
    if (!is_styled(style, BLEND_PREMULTIPLIED)) return 1.0;
    return view.gamma_space != 0u ? to_linear(vec3(share)).x : share;
}

vec4 faded(vec4 color, float share) { return color * vec4(vec3(light_share(share)), share); }

// Its texture or its built-in shape, premultiplied.
vec4 own_picture(vec4 tiling) {
    if (shape_of(style) != SPRITE_TEXTURE) {
        vec2 uv = surface_point.uv, size = size_and_fades.xy;
        if (is_slanted() || is_flagged(IS_DECAL)) size = max(1.0 / surface_point.rates, 1.0);
        // A strip has only the shape's cross-section.
        if (is_styled(style, IS_STRIP)) uv.x = 0.0, size.x = 1e6;
        return vec4(shape_coverage(shape_of(style), uv, size));
    }
    uint slot = style >> TEXTURE_SLOT_SHIFT;
    vec4 texel = sample_tiled(slot, tiling, material_frames.x);
    if (is_styled(style, CROSSFADES))
        texel = mix(texel, sample_tiled(slot, tiling, material_frames.y), material_frames.z);
    return texel;
}

// The keys are blended in sRGB, as those of any gradient are.
vec4 ramp_at(uint address, float brightness) {
    vec4 color = vec4(0.0);
    float start = -1.0;
    for (uint i = 0u; i < material_head.ramp_keys; i++) {
        uvec4 key = READ(staged, address + i);
        float end = uintBitsToFloat(key.z);
        float gone =
            brightness >= end || i == 0u ? 1.0 : clamp((brightness - start) / max(end - start, 1e-7), 0.0, 1.0);
        vec2 ease = unpackHalf2x16(key.w);
        color = mix(color, vec4(unpackUnorm2x16(key.x), unpackUnorm2x16(key.y)), ease_by(gone, ease.x, ease.y));
        start = end;
    }
    return vec4(to_linear(color.rgb), color.a);
}

// The threshold starts low enough that nothing fades or glows at an amount of 0. `glow` is light that lights leave
// alone.
void erode(uint address, float own_brightness, inout vec4 color, inout vec3 glow) {
    float brightness = own_brightness;
    if (is_flagged(ERODES_BY_TEXTURE))
        brightness = sample_tiled(material_head.erosion_slot, staged_floats(address), 0.0).r;
    vec4 erosion = blended_floats(address + 1u), edge_color = staged_floats(address + 2u);
    float softness = max(erosion.y, 1e-4), edge_width = max(erosion.z, 0.0);
    float above = brightness - mix(-softness - edge_width, 1.0, clamp(erosion.x, 0.0, 1.0));
    float edge = clamp(1.0 - (above - edge_width) / softness, 0.0, 1.0) * edge_color.a;
    color.rgb *= 1.0 - edge;
    color = faded(color, clamp(above / softness, 0.0, 1.0));
    glow += edge_color.rgb * (edge * max(erosion.w, 0.0) * light_share(color.a));
}

// A cutout cannot be faint, so its rim glows instead.
void apply_fresnel(float power, float intensity, inout vec4 color, inout vec3 glow) {
    vec3 to_eye = normalize(towards_eye(surface_point.position));
    float facing = min(abs(dot(normal_for_rims(to_eye), to_eye)), 1.0);
    float share = pow(max(power > 0.0 ? 1.0 - facing : facing, 1e-12), abs(power));
    if (is_styled(style, BLEND_CUTOUT)) {
        glow += color.rgb * (share * intensity);
    } else {
        color = faded(color, share);
    }
}

// Sets `surface_point`, but for the normal of what is not a decal. It gives the share that shows there.
float find_surface_point(ivec2 pixel) {
    surface_point =
        SurfacePoint(place.xy, uv_steps(), surface_position, position_steps(), place.z, vec3(0.0), vec2(0.0));
    float share = is_flagged(IS_DECAL) ? project_decal(material_address + MATERIAL_HEAD_VECTORS, pixel) : 1.0;
    mat2 steps = surface_point.steps;
    surface_point.rates = max(sqrt(steps[0] * steps[0] + steps[1] * steps[1]), 1e-6);
    return share;
}

// Completes `surface_point`, and gives the normal map's own vector.
vec3 find_normal(vec4 tiling) {
    SurfacePoint point = surface_point;
    vec3 bump = vec3(0.0, 0.0, 1.0);
    if (is_styled(style, HAS_NORMAL_MAP))
        bump =
            bump_at(picture_uv() * tiling.xy + tiling.zw, mat2(point.steps[0] * tiling.xy, point.steps[1] * tiling.xy));
    vec3 normal = is_flagged(IS_DECAL) ? bumped(point.normal, bump, point.steps, point.ways)
                                       : shading_normal(bump, point.uv, point.steps, point.ways);
    surface_point.normal = normal * inversesqrt(max(dot(normal, normal), 1e-30));
    return bump;
}

// An additive sprite is lit as a speck, which has no far side, unless it needs a normal for a map or a highlight.
vec3 normal_for_lights() {
#ifndef DRAWS_MESHES
    bool is_speck = (style & (BLEND_ADD | IS_STRIP | HAS_NORMAL_MAP)) == BLEND_ADD && !is_flagged(IS_DECAL);
    if (is_speck && !is_flagged(HAS_HIGHLIGHTS)) return vec3(0.0);
#endif
    return surface_point.normal;
}

// As `shade_pixel` gives it.
vec4 shade_material(ivec2 pixel) {
    material_head = unpack_head(READ(staged, material_address));
    float share = find_surface_point(pixel) * material_shares.x;
    if (!(share > 0.0)) return vec4(0.0);
    vec4 light = blended_floats(material_address + 1u), fades = staged_floats(material_address + 2u);
    vec4 tiling = staged_floats(material_address + 3u);
    uint next = material_address + MATERIAL_HEAD_VECTORS + (is_flagged(IS_DECAL) ? 3u : 0u);
    vec3 bump = is_styled(style, READS_SURFACE | LIT_PER_PIXEL) ? find_normal(tiling) : vec3(0.0), glow = vec3(0.0);

    vec4 color = own_picture(tiling);
    float brightness = 0.0;
    if (material_head.ramp_keys != 0u || is_flagged(ERODES) && !is_flagged(ERODES_BY_TEXTURE))
        brightness = brightness_of(color);
    uint mask = next, erosion = mask + uint(is_flagged(HAS_MASK)), ramp = erosion + (is_flagged(ERODES) ? 3u : 0u);
    if (material_head.ramp_keys != 0u) {
        color = ramp_at(ramp, brightness) * vec4(vec3(light_share(cover_of(color))), color.a);
    } else if (shape_of(style) != SPRITE_TEXTURE) {
        color = faded(vec4(1.0), color.a);
    } else if (!is_styled(style, BLEND_PREMULTIPLIED)) {
        color = straight(color);
    }
    color *= material_color;
    if (is_flagged(HAS_MASK)) color = faded(color, sample_tiled(material_head.mask_slot, staged_floats(mask), 0.0).r);
    if (is_flagged(ERODES)) erode(erosion, brightness, color, glow);
    if (fades.w != 0.0) apply_fresnel(fades.w, light.x, color, glow);
#ifdef OWN_PIXEL
    vec3 tint = staged_floats(ramp + material_head.ramp_keys + uint(is_flagged(DISTORTS))).rgb;
    color = apply_pixel(vec4(color.rgb + glow / max(light.x, 1e-6), color.a), pixel, tint);
    glow = vec3(0.0);
#endif
    share *= light.y;
    if (is_styled(style, DEPTH_FADES | NEAR_FADES)) share *= fade_of(style, pixel, surface_point.distance, fades.xy);

    if (is_flagged(DISTORTS)) {
        share *= through_fog(pixel, surface_point.distance);
        float distortion = staged_floats(ramp + material_head.ramp_keys).x * color.a * share;
        vec4 haze = distortion != 0.0 ? haze_at(pixel, bump, distortion) : vec4(0.0);
        return has_nan(haze) ? vec4(0.0) : haze;
    }
    color.rgb *= light.x;
#ifdef LIGHTS_PIXELS
    if (is_styled(style, LIT_PER_PIXEL) && (color.a > 0.0 || is_styled(style, BLEND_PREMULTIPLIED))) {
        vec3 highlight;
        color.rgb *= light_with_highlights(surface_point.position, normal_for_lights(), clamp(fades.z, 0.0, 1.0),
                                           max(light.w, 1.0), highlight);
        glow += highlight * (max(light.z, 0.0) * light_share(color.a));
    }
#endif
    color.rgb += glow;
    if (has_nan(color) || has_nan(vec4(share))) return vec4(0.0);
    color.rgb = encoded(min(color.rgb, MOST_LIGHT)) * (is_styled(style, BLEND_PREMULTIPLIED) ? 1.0 : color.a);
    return in_fog(vec4(color.rgb, is_styled(style, BLEND_ADD) ? 0.0 : color.a) * share, pixel, surface_point.distance);
}
