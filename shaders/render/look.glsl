// A particle's size, colour and place, whatever it is drawn as.
#ifdef STATELESS
#include "storage/stateless.glsl"
#else
#include "storage/stored.glsl"
#endif
#include "render/style.glsl"

struct Look {
    float size;
    vec3 scale; // what multiplies its size along each of its own axes, `aspect` included; never negative
    float aspect;
    float min_pixels;
    vec3 pivot;
    vec4 color; // sRGB
    float intensity;
    vec3 frames; // as in MaterialInputs
    float stretch;
    float depth_fade; // or a decal's depth
    float near_fade;
    float fade; // the share of it that shows
    float light_wrap;
    float cells; // of its atlas, or 0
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

#include <look_function>

// What a page's particles share: the way from their coordinates to the eye's, to clip space, and to an angle on screen.
struct Placement {
    mat4 to_eye; // in world axes
    mat4 to_clip;
    vec3 base;      // the page's origin
    vec2 turn;      // an angle's factor and offset
    float distance; // from the eye to its instance
};

Placement place_page(Page page, Row row) {
    mat4 to_eye = mat4(1.0);
    to_eye[3].xyz = vec3(page.origin - view.eye_origin) - view.eye_fraction;
    vec2 turn = vec2(1.0, 0.0);
    if (is_local(page)) {
        CoordinateFrame own = own_frame(row);
        mat3 basis = basis_of(own.axes);
        to_eye = mat4(basis);
        to_eye[3].xyz = from_eye(own);
        if (has(PLANE_XY) && !is_styled(emitter.style, ALIGN_VELOCITY | IS_ORIENTED))
            turn = vec2(handedness(basis), heading_of(basis));
    }
    float distance = has(FADES_WITH_DISTANCE) ? length(from_eye(row_frame(row, emitter.instance_frame))) : 0.0;
    return Placement(to_eye, view.to_clip * to_eye, vec3(page.origin),
                     turn * (view.handedness * view.flip.x * view.flip.y), distance);
}

vec3 seen_from_eye(Placement placement, vec3 position) { return (placement.to_eye * vec4(position, 1.0)).xyz; }

vec3 frames_of(Particle p, Appearance appearance) {
    float start = floor(p.frame);
    if (!has(HAS_FLIPBOOK)) return flip(start, 0.0, appearance.cells, true);
    float first = floor(appearance.first_frame);
    float count = floor(has(HAS_FRAME_COUNT) ? appearance.frame_count : appearance.cells - first);
    float all_frames = count * appearance.frame_rate;
    float played =
        has(HAS_FPS) ? count * phase_of(p, appearance.frame_rate / max(count, 1.0)) : life_of(p) * all_frames;
    return flip(start + played, first, count, !has(HAS_FPS) && floor(played) + 1.0 >= all_frames);
}

// What multiplies a particle's colours. A `pixel` may give colours of its own, so it is tinted afterwards instead.
vec3 tint_of(Row row) {
#ifdef OWN_PIXEL
    return vec3(1.0);
#else
    return instance_tint(row).rgb;
#endif
}

// Runs its `look`, which may move or kill it, and gives it its rotation and the mean of its spin so far.
Look look_of(inout Particle p, Row row, Placement placement) {
    Appearance a = appearance_of(p, row);
    pick_looks(p, a);
#ifdef HAS_LOOK
    vec3 velocity = p.velocity;
    run_look(p, row, placement.base);
    p.rests = p.rests && p.velocity == velocity;
    a = appearance_of(p, row);
#endif
    Pose pose = pose_of(p, row);
    take_pose(p, pose);
    p.birth_values[BIRTH_VALUE_SPIN] *= pose.spin_factor;
    vec3 scale = a.aspect > 0.0 ? vec3(1.0, a.aspect, 1.0) * abs(p.scale * pose.scale_factor) : vec3(0.0);
    bool fades = has(FADES_WITH_DISTANCE) && view.is_shadow == 0u;
    float fade = fades ? clamp(5.0 - 5.0 * placement.distance / max(a.max_distance, 1e-30), 0.0, 1.0) : 1.0;
    return Look(p.size * a.size_factor, scale, a.aspect, a.min_pixels, a.pivot,
                p.color * a.color_factor * vec4(tint_of(row), 1.0), a.intensity * a.intensity_factor,
                has(HAS_ATLAS) ? frames_of(p, a) : vec3(0.0), a.stretch, a.depth_fade, a.near_fade,
                fade * instance_tint(row).a, a.light_wrap, a.cells);
}

// The same, for a draw. False if the particle is then dead.
bool apply_look(inout Particle p, Row row, Placement placement, out Look look) {
    look = look_of(p, row, placement);
#ifdef HAS_COUNTS
    report_fault(row.head.counters, p.fault);
#endif
    return !p.killed && is_finite(p.position);
}

// A cutout cannot be faint, so it shrinks where others fade. `distance` is how far ahead of the eye it is.
void shrink_cutout(inout Look look, float distance) {
    if (!is_styled(emitter.style, BLEND_CUTOUT)) return;
    look.size *= look.fade * near_share(look.near_fade, distance);
    look.fade = 1.0;
    look.near_fade = 0.0;
}

// What is left for each pixel to fade by.
vec2 fades_of(Look look) { return vec2(look.depth_fade, look.near_fade); }

float angle_of(Particle p) {
    return p.birth_values[BIRTH_VALUE_ANGLE] + TAU * phase_of(p, p.birth_values[BIRTH_VALUE_SPIN] / TAU);
}

vec4 premultiplied(Look look, float kept_area) {
    // The rasterizer would make NaN of an infinity.
    vec3 light = encoded(min(to_linear(max(look.color.rgb, 0.0)) * max(look.intensity, 0.0), 1e38));
    float alpha = clamp(look.color.a, 0.0, 1.0) * look.fade;
    if (is_styled(emitter.style, BLEND_ADD)) return vec4(light * (alpha * kept_area), 0.0);
    if (is_styled(emitter.style, BLEND_PREMULTIPLIED)) return vec4(light * look.fade, alpha) * kept_area;
    return vec4(light, 1.0) * (is_styled(emitter.style, BLEND_CUTOUT) ? alpha : alpha * kept_area);
}
