// Turns a particle into a sprite. With LIGHTS_PARTICLES, it can light the sprite as a whole.
#include "render/look.glsl"
#include "render/sprites/sprite_shape.glsl"
#include "render/sprites/flight.glsl"
#include "render/sprites/billboard.glsl"
#include "render/sprites/oriented.glsl"
#include "render/sprites/streak.glsl"
#include "render/sprites/outline.glsl"
#include "render/materials/colors.glsl"
#ifdef LIGHTS_PARTICLES
#include "render/lighting.glsl"
#endif

// Fades a sprite as a whole. `distance` is how far ahead of the eye it is.
void fade_near_eye(inout Look look, float distance) {
    shrink_cutout(look, distance);
    look.fade *= near_share(look.near_fade, distance);
}

// The front of a fixed sprite faces along its Z, even where that is mirrored.
bool shows_back(Sprite s, Particle p, Placement placement) {
    vec3 front = is_styled(emitter.style, ALIGN_FIXED) ? unspun_axes(p, placement)[2] : cross(s.across, s.along);
    return !is_styled(emitter.style, ALIGN_VERTICAL) && dot(front, towards_eye(s.position)) < 0.0;
}

// False if nothing of the particle shows. Any NaN fails one of the tests.
bool load_sprite(Source source, uint slot, Row row, Placement placement, out Particle p, out Sprite s, out Look look) {
    bool lives = read_particle(source, slot, row, p) && slot < source.page.filled;
#if defined(HAS_CODE) || !defined(SPECIALISED)
    if (!lives) return false;
#endif
#if !defined(HAS_LOOK) && !defined(SPECIALISED)
    // This much is known before the table is read.
    bool is_billboard = view.is_shadow == 0u && !is_styled(emitter.style, IS_ORIENTED) && !has(STRETCHES);
    if (is_billboard && !is_in_depth_range(placement.to_clip * vec4(p.position, 1.0))) return false;
#endif
    bool shows = apply_look(p, row, placement, look);
    s.position = seen_from_eye(placement, p.position);
    s.light_wrap = look.light_wrap;
    s.depth_fade = look.depth_fade;
    s.material.frames = vec4(look.frames, row.head.texture_levels.x);
    s.material.style = emitter.style;
    s.near_fade = 0.0;
    float kept_area = 1.0;
    if (is_oriented(s)) {
        fade_near_eye(look, distance_of(s));
        shows = shape_oriented(p, row, placement, look, s) && shows;
    } else {
        Flight flight = flight_of(p, placement, look);
        if (has(STRETCHES) && !has(SIZE_IN_PIXELS) && is_in_perspective(flight, row, look)) {
            shrink_cutout(look, distance_of(s) + max(dot(flight.back, view.forward), 0.0));
            s.near_fade = look.near_fade;
            shows = shape_streak(flight, row, look, s, kept_area) && shows;
        } else {
            fade_near_eye(look, has(STRETCHES) ? cut_near_end(flight, look.near_fade, distance_of(s)) : distance_of(s));
            shows = shape_billboard(p, flight, row, placement, look, s, kept_area) && shows;
        }
    }
    s.material.color = color_to_stage(look, kept_area);
    look.near_fade = s.near_fade;
    if (is_oriented(s)) {
        s.material.size = vec2(0.0);
        shows = shows && is_finite(s.position + s.across + s.along) &&
                may_show(s.position, 0.5 * (length(s.across) + length(s.along)));
    }
#ifdef PLAIN
    s.outline = WHOLE_SPRITE;
#else
    s.outline = clamp(outline_of(s, row, max(look.cells, 1.0)), 0.0, 1.0);
#endif
#ifdef LIGHTS_PARTICLES
    if (shows && is_styled(emitter.style, LIT_PER_PARTICLE)) s.material.color.rgb *= encoded(light_at(s.position));
#endif
#ifdef MATERIALS
    // A material may move its texture, or give a colour of its own.
    s.outline = WHOLE_SPRITE;
    bool hides_back =
        is_styled(emitter.style, IS_ORIENTED) && (table_words(row, emitter.material).y & HIDES_BACKS) != 0u;
    return lives && shows && look.fade > 0.0 && !(hides_back && shows_back(s, p, placement));
#else
    return lives && shows && dot(s.material.color, vec4(1.0)) > 0.0;
#endif
}

bool load_sprite(Source source, uint slot, Row row, Placement placement, out Particle p, out Sprite s) {
    Look look;
    return load_sprite(source, slot, row, placement, p, s, look);
}
