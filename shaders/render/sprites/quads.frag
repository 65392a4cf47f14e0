// Shades a quad's pixel.
#include <sprite>
#include "render/coverage.glsl"
#include "render/softness.glsl"
#include "render/slanted.glsl"
#include "render/finish.glsl"

#define VARYING in
#include "render/sprites/quad_varyings.glsl"

out vec4 color;

// A sprite that faces the screen stands for a ball.
vec3 own_normal() {
#if defined(HAS_BUMPS)
    return bump_at(uv, material_frames.xyz);
#elif defined(ORIENTED)
    return vec3(0.0, 0.0, 1.0);
#else
    return vec3(2.0 * uv, sqrt(max(1.0 - 4.0 * dot(uv, uv), 0.0)));
#endif
}

void main() {
#ifdef ORIENTED
    color = shade_slanted(material_color, material_frames.xyz, uv, dFdx(uv), dFdy(uv));
#else
    color = shade(MaterialInputs(material_color, material_frames, material_size), uv);
#endif
#ifdef DEPTH_FADE
    color *= softness(ivec2(gl_FragCoord.xy) - view.corner, fading.x, fading.y);
#endif
#if defined(LIT) && !defined(LIT_PER_PARTICLE)
    vec3 facing = cross(lit_across, lit_along);
    facing *= dot(facing, towards_eye(lit_position)) < 0.0 ? -1.0 : 1.0;
    color.rgb *= light_for(lit_position, mat3(lit_across, lit_along, facing) * own_normal(), lit_wrap);
#endif
    color = finished(color);
}
