// Stretched sprites whose ends are far apart in depth. They lie in the world, so the rasterizer clips them.

// A sprite on the screen has one width, which will do until an end is this many times as far as the other.
const float MOST_DEPTH_RATIO = 1.25;

bool is_in_perspective(Flight flight, Row row, Look look) {
    vec4 head = flight.head, tail = flight.tail;
    bool is_cut = is_in_depth_range(head) != is_in_depth_range(tail);
    if (!is_cut && max(head.w, tail.w) <= MOST_DEPTH_RATIO * min(head.w, tail.w)) return false;
    // One whose line of flight passes through the eye is seen from its end.
    float miss = length((head.xy * tail.w - tail.xy * head.w) * 0.5 * view.size / view.pixels_per_unit);
    return miss > 0.5 * look.scale.x * look.size * row.head.scale * abs(head.w - tail.w);
}

// A long sprite on the screen cannot fade pixel by pixel, so it loses the part that is nearer than `near_fade`. `head`
// is how far ahead of the eye its head is. This gives the distance that the rest fades by.
float cut_near_end(inout Flight flight, float near_fade, float head) {
    float tail = head + dot(flight.back, view.forward);
    float nearest = min(head, tail), farthest = max(head, tail);
    bool is_long = farthest > MOST_DEPTH_RATIO * max(nearest, 0.0);
    if (!is_long || near_share(near_fade, nearest) == 1.0) return head;
    float kept_from = min(near_fade, farthest);
    vec4 cut = mix(flight.head, flight.tail, (kept_from - head) / (tail - head));
    if (head < tail) {
        flight.head = cut;
    } else {
        flight.tail = cut;
    }
    return kept_from;
}

bool shape_streak(Flight flight, Row row, Look look, inout Sprite s, out float kept_area) {
    vec2 size = look.scale.xy * (look.size * row.head.scale);
    bool has_area = size.x > 0.0 && size.y > 0.0;
    // Its far end decides whether it is too thin to draw as it is.
    float pixel = max(flight.head.w, flight.tail.w) / view.pixels_per_unit.x;
    if (view.is_shadow == 0u) size *= max(1.0, look.min_pixels * view.resolution * pixel / size.x);
    float width = footprint(vec2(size.x / pixel, 2.0)).x * pixel;

    mat2x3 axes = screen_axes();
    vec3 right = axes * -up_from(flight.up), up = axes * flight.up;
    s.across = right * width;
    s.along = up * size.y - flight.back;
    s.position += 0.5 * flight.back - right * (look.pivot.x * size.x) - up * (look.pivot.y * size.y);
    kept_area = min(size.x / width, 1.0);
    s.material.style |= IS_STREAK;
    return has_area;
}
