// A particle's size, colour and place, whatever it is drawn as.
#include <source>
#include "render/view.glsl"

struct Look {
    float size;
    float aspect;
    float min_pixels;
    vec3 pivot;
    vec4 color; // sRGB
    float intensity;
    vec3 frames; // as in MaterialInputs
    float stretch;
    float depth_fade;
    float near_fade;
};

// The cell of the atlas that shows `place` frames into a flipbook, the one after it, and how far between them.
vec3 flip(float place, float first, float count, bool ends) {
    // Played at the frame rate, `place` is a whole number but for rounding, which must not choose the cell.
    float shown = floor(place + 2e-3);
    vec2 pair = mod(vec2(shown, ends ? shown : shown + 1.0) + 0.5, max(floor(count), 1.0));
    return vec3(floor(pair) + floor(first), max(place - shown, 0.0));
}

vec3 from_eye(CoordinateFrame frame) {
    return vec3(frame.origin - view.eye_origin) + (shift_of(frame.axes) - view.eye_fraction);
}

#include <sprite>
#include <look_function>
#include <appearance>
#include "render/coverage.glsl"

// What a page's particles share: the way from their coordinates to the eye's, to clip space, and to an angle on screen.
struct Placement {
    mat4 to_eye; // in world axes
    mat4 to_clip;
    vec3 base;  // the page's origin
    vec2 turn;  // an angle's factor and offset
    float fade; // for its instance's distance
};

Placement place_page(Page page, Row row) {
    mat4 to_eye = mat4(1.0);
    to_eye[3].xyz = vec3(page.origin - view.eye_origin) - view.eye_fraction;
    vec2 turn = vec2(1.0, 0.0);
#ifdef HAS_LOCAL
    if (IS_LOCAL(page)) {
        mat3 basis = basis_of(row.frames[0].axes);
        to_eye = mat4(basis);
        to_eye[3].xyz = from_eye(row.frames[0]);
#if defined(PLANE_XY) && defined(ALIGN_CAMERA)
        turn = vec2(handedness(basis), heading_of(basis));
#endif
    }
#endif
    float fade = view.is_shadow == 0u ? distance_fade(row) : 1.0;
    return Placement(to_eye, view.to_clip * to_eye, vec3(page.origin),
                     turn * (view.handedness * view.flip.x * view.flip.y), fade);
}

// Runs its `look`, which may move or kill it. False if it is then dead.
bool apply_look(inout Particle p, Row row, Placement placement, out Look look) {
    look = draw_look(p, row, placement.base);
#ifdef HAS_COUNTS
    report_fault(p);
#endif
    return !p.killed && is_finite(p.position);
}

// The share of a particle that shows, this far ahead of the eye.
float presence(Look look, float fade, float distance) {
#ifdef NEAR_FADE
    if (look.near_fade > 0.0 && view.is_shadow == 0u)
        return fade * clamp(2.0 * distance / look.near_fade - 1.0, 0.0, 1.0);
#endif
    return fade;
}

// A cutout cannot be faint, so it shrinks where others fade. This gives the share by which they do.
float shrink(inout Look look, float share) {
#ifdef BLEND_CUTOUT
    look.size *= share;
    return 1.0;
#else
    return share;
#endif
}

float angle_of(Particle p) {
    return p.birth_values[BIRTH_VALUE_ANGLE] + TAU * phase_of(p, p.birth_values[BIRTH_VALUE_SPIN] / TAU);
}

vec4 premultiplied(Look look, float kept_area, float presence) {
    vec3 light = to_linear(max(look.color.rgb, 0.0)) * max(look.intensity, 0.0);
#ifdef GAMMA_SPACE_TARGET
    light = to_srgb(light);
#endif
    float alpha = clamp(look.color.a, 0.0, 1.0) * presence;
#if defined(BLEND_ADD)
    return vec4(light * (alpha * kept_area), 0.0);
#elif defined(BLEND_PREMULTIPLIED)
    return vec4(light * presence, alpha) * kept_area;
#elif defined(BLEND_CUTOUT)
    return vec4(light, 1.0) * alpha;
#else
    return vec4(light, 1.0) * (alpha * kept_area);
#endif
}
