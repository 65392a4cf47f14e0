// Turns a particle into a sprite on the screen.
#define SLOT_ACCESS readonly
#include "library/storage.glsl"
#include "library/view.glsl"

struct Look {
    float size;
    float aspect;
    float min_pixels;
    vec3 pivot;
    vec4 color; // sRGB
    float intensity;
    vec3 frames; // as in Paint
};

// The cell of the atlas that shows `place` frames into a flipbook, the one after it, and how far between them.
vec3 flip(float place, float first, float count, bool ends) {
    // Played at the frame rate, `place` is a whole number but for rounding, which must not choose the cell.
    float shown = floor(place + 2e-3);
    vec2 pair = mod(vec2(shown, ends ? shown : shown + 1.0) + 0.5, max(floor(count), 1.0));
    return vec3(floor(pair) + floor(first), max(place - shown, 0.0));
}

#include <sprite>
#include <look>
#include "library/coverage.glsl"

struct Sprite {
    vec2 center; // in pixels, from the bottom left
    vec2 right;  // the direction of its width
    float depth; // from 0 to 1
    Paint paint;
};

// What a page's particles share: the way from their coordinates to clip space, and to an angle on screen.
struct Placement {
    mat4 to_clip;
    vec2 turn; // an angle's factor and offset
};

Placement place_page(Page page, Row row) {
    mat4 to_eye = mat4(1.0);
    to_eye[3].xyz = vec3(page.origin - view.eye_origin) - view.eye_fraction;
    vec2 turn = vec2(1.0, 0.0);
#ifdef HAS_LOCAL
    if (IS_LOCAL(page)) {
        Frame frame = row.frames[0];
        mat3 basis = basis_of(frame.axes);
        to_eye = mat4(basis);
        to_eye[3].xyz = vec3(frame.origin - view.eye_origin) + (shift_of(frame.axes) - view.eye_fraction);
#ifdef PLANE_XY
        turn = vec2(handedness(basis), heading_of(basis));
#endif
    }
#endif
    return Placement(view.to_clip * to_eye, turn * view.turn);
}

// A sprite too small to meet pixel centres evenly is drawn larger and fainter, which keeps its light.
vec2 footprint(vec2 size) {
#if defined(SPRITE_SQUARE) || defined(SPRITE_TEXTURE)
    vec2 least = vec2(1.0);
#else
    vec2 least = vec2(max(size.x, size.y) > 1.0 ? 2.0 : 1.0);
#endif
    return max(size, least);
}

vec4 premultiplied(Look look, float kept_area) {
    vec3 light = to_linear(max(look.color.rgb, 0.0)) * max(look.intensity, 0.0);
#ifdef PLAIN_SURFACE
    light = to_srgb(light);
#endif
    float alpha = clamp(look.color.a, 0.0, 1.0);
#if defined(BLEND_ADD)
    return vec4(light * (alpha * kept_area), 0.0);
#elif defined(BLEND_PREMULTIPLIED)
    return vec4(light, alpha) * kept_area;
#elif defined(BLEND_CUTOUT)
    return vec4(light, 1.0) * alpha;
#else
    return vec4(light, 1.0) * (alpha * kept_area);
#endif
}

// False if nothing of the particle shows. Any NaN fails one of the tests.
bool make_sprite(Particle p, Row row, Placement placement, out Sprite s) {
    Look look = draw_look(p, row);
    vec4 clip = placement.to_clip * vec4(p.position, 1.0);
    float nearness = 1.0 / clip.w;

    vec2 size = vec2(1.0, look.aspect) * (look.size * row.head.scale);
#ifndef SIZE_IN_PIXELS
    size *= view.pixels_per_unit * nearness;
#endif
    bool has_area = size.x > 0.0 && size.y > 0.0;
    size = min(size * max(1.0, look.min_pixels / size.x), 1e6);
    vec2 drawn = footprint(size);
    s.paint.size = floor(drawn * 32.0 + 0.5) / 32.0;
    s.paint.color = premultiplied(look, min(size.x / drawn.x, 1.0) * min(size.y / drawn.y, 1.0));
    s.paint.frames = vec4(look.frames, 0.0);
#ifdef SPRITE_TEXTURE
    vec2 texels = vec2(textureSize(cells, 0).xy) / s.paint.size;
    s.paint.frames.w = 0.5 * log2(texels.x * texels.y);
#endif

    s.right = vec2(1.0, 0.0);
#ifdef TURNS
    float angle =
        (p.kept[KEPT_ANGLE] + TAU * phase_of(p, p.kept[KEPT_SPIN] / TAU)) * placement.turn.x + placement.turn.y;
    if (s.paint.size != vec2(1.0)) s.right = on_circle(fract(angle / TAU));
#endif
    vec2 pivot = look.pivot.xy * size;
    s.center = (clip.xy * nearness * 0.5 + 0.5) * view.size - s.right * pivot.x - vec2(-s.right.y, s.right.x) * pivot.y;
    // With the footprint's rounding, this puts no upright edge on a pixel's centre, where splats and quads might
    // differ.
    s.center = (floor(s.center * 128.0) + 0.5) / 128.0;
    s.depth = clamp(clip.z * nearness * 0.5 + 0.5, 0.0, 1.0);

    bool in_view =
        all(lessThan(abs(s.center - 0.5 * view.size), 0.5 * view.size + max(s.paint.size.x, s.paint.size.y)));
    return has_area && in_view && abs(clip.z) <= clip.w && clip.w > 0.0 && dot(s.paint.color, vec4(1.0)) > 0.0;
}

bool load_sprite(uint index, uint slot, Page page, Row row, Placement placement, out Sprite s) {
    uvec4 place = slots[place_index(index, slot)];
    Particle p = load_particle(index, slot, place, slots[motion_index(index, slot)], page, row);
    return make_sprite(p, row, placement, s) && !is_dead(place);
}

float span_of(Sprite s) { return max(s.paint.size.x, s.paint.size.y); }
