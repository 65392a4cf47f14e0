// A sprite that is ready to draw. It lies either in the world or on the screen.
#include "render/coverage.glsl"

const vec4 WHOLE_SPRITE = vec4(0.0, 0.0, 1.0, 1.0);

struct Sprite {
    vec3 position; // from the eye, in world axes
    float depth_fade;
    float near_fade; // for a streak, which fades pixel by pixel; otherwise 0
    float light_wrap;
    MaterialInputs material;
    vec4 outline; // the part of it that is drawn: left, top, right and bottom

    // On the screen.
    vec2 center; // in pixels, from the bottom left
    vec2 right;  // the direction of its width
    float depth; // from 0 to 1

    // In the world.
    vec3 across; // its whole width
    vec3 along;  // and height

    uint material_address; // once it is staged
};

bool is_oriented(Sprite s) { return is_styled(s.material.style, LIES_IN_WORLD); }
float distance_of(Sprite s) { return dot(s.position, view.forward); }

// In pixels. A streak is too large for a splat.
float span_of(Sprite s) {
    return is_styled(s.material.style, IS_STREAK) ? ENDLESS : max(s.material.size.x, s.material.size.y);
}

// The corners count from 0 at the bottom left of its outline, along the bottom first.
vec2 corner_uv(Sprite s, uint corner) {
    return vec2(corner % 2u == 0u ? s.outline.x : s.outline.z, 1.0 - (corner < 2u ? s.outline.w : s.outline.y)) - 0.5;
}

vec2 screen_point_at(Sprite s, vec2 uv) {
    vec2 along = uv * s.material.size;
    return s.center + s.right * along.x + up_from(s.right) * along.y;
}

// The pixels whose centres may lie in a sprite: from xy, up to but not including zw.
ivec4 pixels_of(Sprite s) {
    vec2 reach = 0.5 * (abs(s.right) * s.material.size.x + abs(s.right.yx) * s.material.size.y);
    return ivec4(clamp(floor(vec4(s.center - reach, s.center + reach) + 0.5), vec4(0.0), view.size.xyxy));
}

vec4 clip_at(Sprite s, vec2 uv) {
    if (is_oriented(s))
        return to_clip_space(s.position + s.across * uv.x + s.along * uv.y,
                             is_styled(s.material.style, ALIGN_GROUND | ALIGN_FIXED));
    // Under an oblique near plane, depth changes across what faces the screen. A flare lies on the near plane itself.
    vec2 point = screen_point_at(s, uv);
    float tilt = s.depth == 1.0 - view.far_depth ? 0.0 : dot(view.depth_tilt, (point - s.center) / view.size * 2.0);
    return vec4(point / view.size * 2.0 - 1.0, z_of(s.depth) + tilt, 1.0);
}
