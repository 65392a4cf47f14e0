// The colour of one pixel of any particle, from the varyings. With LIGHTS_PIXELS it can light the pixel. What includes
// this first defines `uv_steps` and `position_steps`: what the next pixel each way adds to `uv` and to the position.
#include "render/softness.glsl"

uint style;

#if defined(LIGHTS_PIXELS) || defined(DRAWS_MESHES)
// A unit vector out of the side that is seen. `across` and `up` are what the next pixel each way adds to the position.
vec3 seen_normal(vec3 across, vec3 up) {
    vec3 normal = surface_normal * inversesqrt(max(dot(surface_normal, surface_normal), 1e-30));
    return dot(normal, cross(across, up) * view.handedness) < 0.0 ? -normal : normal;
}
#endif

#ifdef LIGHTS_PIXELS
#include "render/lighting.glsl"

layout(binding = UNIT_NORMALS) uniform sampler2DArray bumps;

// In the axes of the picture: right, up and out. `steps` are what the next pixel each way adds to `uv`.
vec3 bump_at(vec2 uv, mat2 steps) {
    vec2 at = vec2(0.5 + uv.x, 0.5 - uv.y);
    vec3 bump = textureGrad(bumps, vec3(at, material_frames.x), steps[0], steps[1]).xyz;
    if (is_styled(style, CROSSFADES))
        bump = mix(bump, textureGrad(bumps, vec3(at, material_frames.y), steps[0], steps[1]).xyz, material_frames.z);
    return bump * 2.0 - 1.0;
}

vec3 shading_normal(vec2 uv, mat2 steps, vec3 across, vec3 up) {
    vec3 own = vec3(0.0, 0.0, 1.0);
    if (is_styled(style, HAS_NORMAL_MAP)) own = bump_at(uv, steps);
#ifndef DRAWS_MESHES
    if (!is_styled(style, IS_STRIP)) {
        // A sprite that faces the screen stands for a ball.
        if (!is_styled(style, HAS_NORMAL_MAP | IS_ORIENTED))
            own = vec3(2.0 * uv, sqrt(max(1.0 - 4.0 * dot(uv, uv), 0.0)));
        vec3 facing = cross(surface_normal, along_and_wrap.xyz);
        facing *= dot(facing, towards_eye(surface_position)) < 0.0 ? -1.0 : 1.0;
        return mat3(surface_normal, along_and_wrap.xyz, facing) * own;
    }
#endif
    vec3 normal = seen_normal(across, up);
    if (!is_styled(style, HAS_NORMAL_MAP)) return normal;
    // The ways along the surface in which u and v grow.
    mat2x3 axes = mat2x3(cross(up, normal), cross(normal, across)) * transpose(steps) * view.handedness;
    for (int i = 0; i < 2; i++) axes[i] *= inversesqrt(max(dot(axes[i], axes[i]), 1e-36));
    return mat3(axes[0], axes[1], normal) * own;
}
#endif

// Whether it lies in the world, so that its size in pixels changes across it.
bool is_slanted() {
#ifdef DRAWS_MESHES
    return true;
#else
    return is_styled(style, IS_STRIP | LIES_IN_WORLD);
#endif
}

// `pixel` counts from the viewport's corner.
vec4 shade_pixel(ivec2 pixel) {
    style = known_style(material_style);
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
            vec3 normal = shading_normal(uv, steps, ways[0], ways[1]);
            normal *= inversesqrt(max(dot(normal, normal), 1e-30));
            color.rgb *= encoded(light_on(surface_position, normal, clamp(along_and_wrap.w, 0.0, 1.0)));
        }
    }
#endif
    return color;
}
