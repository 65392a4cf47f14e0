// Shades a pixel of any particle, for the surface or for a shadow map.
#include "render/coverage.glsl"
#include "render/casting.glsl"

#define VARYING in
#define FLAT flat
#include "render/varyings.glsl"

#ifdef DRAWS_POINTS
#include "backends/fragment/point.glsl"
#endif

layout(location = 0) out vec4 color;

// Every pixel that a derivative compares is of one primitive, and so takes the same branches.
mat2 uv_steps() { return mat2(dFdx(place.xy), dFdy(place.xy)); }

#ifdef HAS_SURFACE
mat2x3 position_steps() { return mat2x3(dFdx(surface_position), dFdy(surface_position)); }
#endif

#include "render/shading.glsl"

void main() {
#ifdef DRAWS_MESHES
    mat2x3 ways = position_steps();
#endif
#ifdef SEEKS_FAULTS
    color = shade_pixel(pixel_to_shade());
    if (has_found_fault()) return;
#else
    color = shade_pixel(ivec2(gl_FragCoord.xy) - view.corner);
#endif
#ifdef DRAWS_POINTS
    // Most blending leaves a pixel alone if its colour is zero, which is quicker than discarding it.
    if (is_outside_sprite()) {
        if (is_styled(style, BLEND_FACTORS)) discard;
        color = vec4(0.0);
    }
#endif
#ifdef DRAWS_MESHES
#ifndef MATERIALS
    // One that writes no depth would have its back drawn over its front.
    float hidden_side = is_styled(style, BLEND_CUTOUT | BLEND_ADD) ? 0.0 : -1.0;
#endif
    if (hidden_side != 0.0 && dot(seen_normal(ways), surface_normal) * hidden_side > 0.0) discard;
#endif
#ifdef MATERIALS
    if (view.takes_shifts != 0u && color.xy == vec2(0.0)) discard;
#endif
    if (is_styled(style, BLEND_CUTOUT | BLEND_FACTORS)) {
        if (is_styled(style, BLEND_CUTOUT) && color.a < 0.5) discard;
        // A float surface does not clamp, and one minus a colour above white would take away more light than there is.
        color = is_styled(style, BLEND_CUTOUT) ? color / color.a : min(color, vec4(1.0));
    }
#if !defined(OWN_STYLE) && !defined(PLAIN)
    if (view.is_shadow != 0u) color = cast_shadow(color.a);
#endif
}
