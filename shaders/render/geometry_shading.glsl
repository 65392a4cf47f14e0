// What the fragment shaders of trails, ribbons and meshes share.
#include <sprite>
#include "render/coverage.glsl"
#include "render/softness.glsl"
#include "render/slanted.glsl"
#include "render/finish.glsl"

#define VARYING in
#include "render/geometry_varyings.glsl"

out vec4 color;

// A unit vector out of the side that is seen.
vec3 depth_surface_normal() {
    vec3 normal = surface_normal * inversesqrt(max(dot(surface_normal, surface_normal), 1e-30));
    vec3 facing = cross(dFdx(surface_position), dFdy(surface_position)) * view.handedness;
    return dot(normal, facing) < 0.0 ? -normal : normal;
}

vec3 shading_normal() {
    vec3 normal = depth_surface_normal();
#ifdef HAS_BUMPS
    // The ways along the surface in which u and v grow.
    vec3 first = cross(dFdy(surface_position), normal), second = cross(normal, dFdx(surface_position));
    mat2x3 axes = mat2x3(first, second) * transpose(mat2(dFdx(uv), dFdy(uv))) * view.handedness;
    for (int i = 0; i < 2; i++) axes[i] *= inversesqrt(max(dot(axes[i], axes[i]), 1e-36));
    normal = mat3(axes[0], axes[1], normal) * bump_at(uv, material_frames);
#endif
    return normal;
}

void material_surface() {
    color = shade_slanted(material_color, material_frames, uv, dFdx(uv), dFdy(uv));
#ifdef LIT
    color.rgb *= light_for(surface_position, shading_normal(), lit_wrap);
#endif
    color *= fade_of(ivec2(gl_FragCoord.xy) - view.corner, dot(surface_position, view.forward), fades);
    color = finished(color);
}
