// A style says how a particle's pixels are shaded: a shape, flags, and the slot of its texture in the draw call.
#ifndef HAS_STYLE
#define HAS_STYLE
#include "generated/constants.glsl"
#include "layout/draw_list.glsl"
#include "library/color.glsl"
#include "render/view.glsl"

// Whether a program's pixels know their place in the world and their normal.
#if defined(LIGHTS_PIXELS) || defined(DRAWS_MESHES) || defined(MATERIALS)
#define HAS_SURFACE
#endif

const uint SHAPE_BITS = 15u, IS_ORIENTED = ALIGN_VERTICAL | ALIGN_GROUND | ALIGN_FIXED;

// One sprite has this where its stretch takes it so much nearer or farther that it must be drawn in perspective.
const uint IS_STREAK = 1u << TEXTURE_SLOT_SHIFT - 1u;

// A sprite with any of these lies in the world, and any other on the screen.
const uint LIES_IN_WORLD = IS_ORIENTED | IS_STREAK;

bool is_styled(uint style, uint flags) { return (style & flags) != 0u; }
uint shape_of(uint style) { return style & SHAPE_BITS; }

// A program that draws one emitter alone has its style as a constant, but for the slot of its texture and
// IS_STREAK. A plain one knows which bits are clear.
uint known_style(uint style) {
#ifdef OWN_STYLE
    uint streak = is_styled(OWN_STYLE, ALIGN_VELOCITY) ? style & IS_STREAK : 0u;
    return OWN_STYLE | streak | style >> TEXTURE_SLOT_SHIFT << TEXTURE_SLOT_SHIFT;
#elif defined(DEFAULT_MESHES)
    return DEFAULT_MESH_STYLE;
#elif defined(PLAIN)
    return style & PLAIN_STYLES;
#else
    return style;
#endif
}

// Linear light, as the surface holds it.
vec3 encoded(vec3 light) { return view.gamma_space != 0u ? to_srgb(light) : light; }

// The share of a particle that `near_fade` leaves, this far ahead of the eye.
float near_share(float near_fade, float distance) {
    return near_fade > 0.0 && view.is_shadow == 0u ? clamp(2.0 * distance / near_fade - 1.0, 0.0, 1.0) : 1.0;
}
#endif
