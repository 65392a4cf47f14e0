// The colour of one pixel of any particle, from the varyings. With LIGHTS_PIXELS it can light the pixel, and with
// MATERIALS it can shade a material. What includes this first defines `uv_steps` and `position_steps`: what the next
// pixel each way adds to `uv` and to the position.
#include "render/fog.glsl"
#include "render/softness.glsl"

uint style;

#ifdef HAS_SURFACE
#include "render/normals.glsl"
#endif
#if defined(LIGHTS_PIXELS) && defined(MATERIALS)
#include "render/materials/highlights.glsl"
#elif defined(LIGHTS_PIXELS)
#include "render/lighting.glsl"
#endif

// Whether it lies in the world, so that its size in pixels changes across it.
bool is_slanted() {
#ifdef DRAWS_MESHES
    return true;
#else
    return is_styled(style, IS_STRIP | LIES_IN_WORLD);
#endif
}

// What blends by factors of its own, as "multiply" does, has less and less effect.
vec4 in_fog(vec4 color, ivec2 pixel, float distance) {
    if (!is_foggy()) return color;
    float share = through_fog(pixel, distance);
    return is_styled(style, BLEND_FACTORS) ? color * share : fogged(color, share);
}

#ifdef MATERIALS
#include "render/materials/shading.glsl"
#endif

// `pixel` counts from the viewport's corner.
vec4 shade_pixel(ivec2 pixel) {
    style = known_style(material_style);
#if defined(OWN_PIXEL) || defined(MATERIALS) && defined(DRAWS_MESHES)
    return shade_material(pixel);
#elif defined(MATERIALS)
    if (is_styled(style, HAS_MATERIAL)) return shade_material(pixel);
#endif
    vec2 uv = place.xy;
    MaterialInputs material = MaterialInputs(material_color, material_frames, size_and_fades.xy, style);
    if (is_slanted()) slant(material, uv_steps()[0], uv_steps()[1]);
    vec4 color = shade(material, uv);
    if (is_styled(style, DEPTH_FADES | NEAR_FADES)) color *= fade_of(style, pixel, place.z, size_and_fades.zw);

#ifdef LIGHTS_PIXELS
    if (is_styled(style, LIT_PER_PIXEL)) {
        mat2 steps = uv_steps();
        mat2x3 ways = position_steps();
        if (color != vec4(0.0)) {
            vec3 bump = vec3(0.0, 0.0, 1.0);
            if (is_styled(style, HAS_NORMAL_MAP)) bump = bump_at(vec2(0.5 + uv.x, 0.5 - uv.y), steps);
            vec3 normal = shading_normal(bump, uv, steps, ways);
            normal *= inversesqrt(max(dot(normal, normal), 1e-30));
            color.rgb *= encoded(light_on(surface_position, normal, clamp(along_and_wrap.w, 0.0, 1.0)));
        }
    }
#endif
    return in_fog(color, pixel, place.z);
}
