// The last things that each form's fragment shader does: light, and then the surface or a shadow map.
#include "render/view.glsl"
#ifdef LIT
#include "render/lighting.glsl"
#endif
#ifdef CASTS
#include "render/casting.glsl"
#endif

#if defined(NORMAL_MAP) && !defined(DRAWS_TRAILS)
#define HAS_BUMPS
layout(binding = UNIT_NORMALS) uniform sampler2DArray bumps;

// In the axes of the picture: right, up and out. `uv` and `frames` are as in `shade`.
vec3 bump_at(vec2 uv, vec3 frames) {
    vec2 at = vec2(0.5 + uv.x, 0.5 - uv.y);
    vec3 bump = texture(bumps, vec3(at, frames.x)).xyz;
#ifdef CROSSFADE
    bump = mix(bump, texture(bumps, vec3(at, frames.y)).xyz, frames.z);
#endif
    return bump * 2.0 - 1.0;
}
#endif

#ifdef LIT
// What multiplies a colour. The normal may have any length.
vec3 light_for(vec3 position, vec3 normal, float wrap) {
    if (view.is_shadow != 0u) return vec3(1.0);
    vec3 light = light_on(position, normal * inversesqrt(max(dot(normal, normal), 1e-30)), clamp(wrap, 0.0, 1.0));
#ifdef GAMMA_SPACE_TARGET
    light = to_srgb(light);
#endif
    return light;
}
#endif

vec4 finished(vec4 color) {
#ifdef BLEND_CUTOUT
    if (color.a < 0.5) discard;
    color /= color.a;
#endif
#ifdef BLEND_FACTORS
    // A float surface does not clamp, and one minus a colour above white would take away more light than there is.
    color = min(color, vec4(1.0));
#endif
#ifdef CASTS
    if (view.is_shadow != 0u) return cast_shadow(color.a);
#endif
    return color;
}
