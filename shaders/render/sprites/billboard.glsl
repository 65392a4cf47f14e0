// Sprites that face the camera.

// A sprite too small to meet pixel centres evenly is drawn larger and fainter, which keeps its light.
vec2 footprint(vec2 size) {
    bool is_even = shape_of(emitter.style) == SPRITE_SQUARE || shape_of(emitter.style) == SPRITE_TEXTURE;
    return max(size, !is_even && max(size.x, size.y) > 1.0 ? 2.0 : 1.0);
}

bool shape_billboard(Particle p, Flight flight, Row row, Placement placement, Look look, inout Sprite s,
                     out float kept_area) {
    vec4 clip = flight.head;
    float streak = 0.0;
    if (has(STRETCHES)) clip = shown_end_of(flight, streak);
    float nearness = 1.0 / clip.w;

    vec2 size = look.scale.xy * (look.size * row.head.scale);
    size *= has(SIZE_IN_PIXELS) ? vec2(view.resolution) : view.pixels_per_unit * nearness;
    bool has_area = size.x > 0.0 && size.y > 0.0;
    if (view.is_shadow == 0u) size *= max(1.0, look.min_pixels * view.resolution / size.x);
    vec2 pivot = look.pivot.xy * min(size, 1e6);
    vec2 right = vec2(view.flip.x, 0.0);
    if (is_styled(emitter.style, ALIGN_VELOCITY)) {
        right = -up_from(flight.up);
        size.y += abs(streak);
        pivot.y += 0.5 * streak;
    }
    if (has(TURNS) && !has(STRETCHES)) {
        vec2 turn = on_circle(fract((angle_of(p) * placement.turn.x + placement.turn.y) / TAU));
        right = right * turn.x + up_from(right) * turn.y;
    }

    size = min(size, 1e6);
    vec2 drawn = footprint(size);
    s.material.size = floor(drawn * 32.0 + 0.5) / 32.0;
    kept_area = min(size.x / drawn.x, 1.0) * min(size.y / drawn.y, 1.0);
    s.material.frames.w = level_for(s.material.frames.w, s.material.size);
    s.right = s.material.size == vec2(1.0) ? vec2(1.0, 0.0) : right;
    s.center = (clip.xy * nearness * 0.5 + 0.5) * view.size - s.right * pivot.x - up_from(s.right) * pivot.y;
    // With the footprint's rounding, this puts no upright edge on a pixel's centre, where splats and quads might
    // differ.
    s.center = (floor(s.center * 128.0) + 0.5) / 128.0;
    float z = clip.z * nearness;
    if (view.depth_tilt != vec2(0.0)) z += dot(view.depth_tilt, s.center / view.size * 2.0 - 1.0 - clip.xy * nearness);
    s.depth = clamp(depth_of(z), 0.0, 1.0);

    bool in_range = is_in_depth_range(clip);
    if (view.is_shadow != 0u) {
        // It casts from the back of its ball, and so not onto itself. A directional light's map takes the nearer too.
        vec4 back = clip + view.to_clip * vec4(view.forward * (0.5 * look.scale.x * look.size * row.head.scale), 0.0);
        s.depth = clamp(depth_of(back.z / back.w), 0.0, 1.0);
        in_range = back.z <= back.w;
    }
    bool in_view =
        all(lessThan(abs(s.center - 0.5 * view.size), 0.5 * view.size + max(s.material.size.x, s.material.size.y)));
    return has_area && in_view && in_range && clip.w > 0.0;
}
