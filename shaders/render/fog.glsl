// The world's fog, between the eye and what is drawn.
#ifndef HAS_FOG
#define HAS_FOG
#include "render/view.glsl"

// A draw with fog takes no plain program.
bool is_foggy() {
#ifdef PLAIN
    return false;
#else
    return view.fog_color.a > 0.0;
#endif
}

// The share of a point's light that gets through. The point is from the eye.
float through_fog(vec3 point) {
    float away = has_perspective() ? length(point) : max(dot(point, view.forward), 0.0);
    float hidden = view.fog_density > 0.0 ? 1.0 - exp(-view.fog_density * away)
                                          : clamp((away - view.fog_start) / view.fog_length, 0.0, 1.0);
    return 1.0 - hidden * view.fog_color.a;
}

// The same for a pixel, which counts from the viewport's corner, and a distance ahead of the eye.
float through_fog(ivec2 pixel, float distance) {
    return is_foggy() ? through_fog(point_at(vec2(pixel) + 0.5, distance)) : 1.0;
}

// The colour is premultiplied, so added light only fades, and what covers the scene turns to the fog's colour.
vec4 fogged(vec4 color, float share) { return vec4(mix(view.fog_color.rgb * color.a, color.rgb, share), color.a); }
#endif
