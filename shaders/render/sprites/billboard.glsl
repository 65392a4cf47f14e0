// Sprites that face the camera.

// A sprite too small to meet pixel centres evenly is drawn larger and fainter, which keeps its light.
vec2 footprint(vec2 size) {
#if defined(SPRITE_SQUARE) || defined(SPRITE_TEXTURE)
    vec2 least = vec2(1.0);
#else
    vec2 least = vec2(max(size.x, size.y) > 1.0 ? 2.0 : 1.0);
#endif
    return max(size, least);
}

// In pixels: the way that a point on the screen moves, and how far it has come in the last `seconds`.
vec2 heading_on_screen(vec4 clip, vec4 velocity, float seconds, out float streak) {
    vec2 rate = (velocity.xy - clip.xy / clip.w * velocity.w) * 0.5 * view.size;
    // A streak ends short of the eye, where it would be endless.
    if (velocity.w > 0.0) seconds = min(seconds, 0.9 * clip.w / velocity.w);
    float speed = length(rate);
    streak = speed * seconds / (clip.w - velocity.w * seconds);
    // For one that flies straight at the eye, the rate is rounding.
    return speed > 1e-5 * view.size.y * length(velocity.xyw) ? rate / speed : vec2(0.0, view.flip.y);
}

bool shape_sprite(Particle p, Row row, Placement placement, Look look, inout Sprite s) {
    vec4 clip = placement.to_clip * vec4(p.position, 1.0);
    float nearness = 1.0 / clip.w;

    vec2 size = vec2(1.0, look.aspect) * (look.size * row.head.scale);
#ifndef SIZE_IN_PIXELS
    size *= view.pixels_per_unit * nearness;
#endif
    bool has_area = size.x > 0.0 && size.y > 0.0;
    if (view.is_shadow == 0u) size *= max(1.0, look.min_pixels / size.x);
    vec2 pivot = look.pivot.xy * min(size, 1e6);
    vec2 right = vec2(view.flip.x, 0.0);
#ifdef ALIGN_VELOCITY
    float streak;
    vec2 up = heading_on_screen(clip, placement.to_clip * vec4(p.velocity, 0.0), max(look.stretch, 0.0), streak);
    right = -up_from(up);
    streak = min(streak, 1e5);
    size.y += streak;
    pivot.y += 0.5 * streak;
#endif
#if defined(TURNS) && !defined(STRETCHES)
    vec2 turn = on_circle(fract((angle_of(p) * placement.turn.x + placement.turn.y) / TAU));
    right = right * turn.x + up_from(right) * turn.y;
#endif

    size = min(size, 1e6);
    vec2 drawn = footprint(size);
    s.material.size = floor(drawn * 32.0 + 0.5) / 32.0;
    s.material.color = premultiplied(look, min(size.x / drawn.x, 1.0) * min(size.y / drawn.y, 1.0), placement.fade);
#ifdef SPRITE_TEXTURE
    vec2 texels = vec2(textureSize(cells, 0).xy) / s.material.size;
    s.material.frames.w = 0.5 * log2(texels.x * texels.y);
#endif
    s.right = s.material.size == vec2(1.0) ? vec2(1.0, 0.0) : right;
    s.center = (clip.xy * nearness * 0.5 + 0.5) * view.size - s.right * pivot.x - up_from(s.right) * pivot.y;
    // With the footprint's rounding, this puts no upright edge on a pixel's centre, where splats and quads might
    // differ.
    s.center = (floor(s.center * 128.0) + 0.5) / 128.0;
    s.depth = clamp(depth_of(clip.z * nearness), 0.0, 1.0);

    bool in_range = view.least_z * clip.w <= clip.z && clip.z <= clip.w;
#ifdef CASTS
    if (view.is_shadow != 0u) {
        // It casts from the back of its ball, and so not onto itself. A directional light's map takes the nearer too.
        vec4 back = clip + view.to_clip * vec4(view.forward * (0.5 * look.size * row.head.scale), 0.0);
        s.depth = clamp(depth_of(back.z / back.w), 0.0, 1.0);
        in_range = back.z <= back.w;
    }
#endif
    bool in_view =
        all(lessThan(abs(s.center - 0.5 * view.size), 0.5 * view.size + max(s.material.size.x, s.material.size.y)));
    return has_area && in_view && in_range && clip.w > 0.0;
}

float span_of(Sprite s) { return max(s.material.size.x, s.material.size.y); }

// The ways in the world that its width and its height go.
mat2x3 axes_of(Sprite s) {
    mat2x3 rows = mat2x3(transpose(view.to_clip));
    rows -= outerProduct(view.forward, view.forward * rows);
    return mat2x3(normalize(rows[0]), normalize(rows[1])) * mat2(s.right, up_from(s.right));
}

// `uv` is as in `shade`.
vec4 corner_of(Sprite s, vec2 uv, out vec3 position) {
    vec2 along = uv * s.material.size;
    vec2 corner = s.center + s.right * along.x + up_from(s.right) * along.y;
    position = s.position;
#ifdef LIT
    vec4 clip = view.to_clip * vec4(s.position, 1.0);
    vec2 away = (corner - (clip.xy / clip.w * 0.5 + 0.5) * view.size) * clip.w / view.pixels_per_unit;
    position += axes_of(s) * (away * mat2(s.right, up_from(s.right)));
#endif
    return vec4(corner / view.size * 2.0 - 1.0, z_of(s.depth), 1.0);
}
