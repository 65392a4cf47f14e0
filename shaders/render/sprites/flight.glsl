// How a sprite that is aligned to its velocity moves, as the camera sees it.

struct Flight {
    vec4 head, tail; // in clip space: where it is, and where its stretch reaches back to
    vec3 back;       // from the one to the other, in the world
    vec2 up;         // the way that its top points on the screen
};

Flight flight_of(Particle p, Placement placement, Look look) {
    vec4 head = placement.to_clip * vec4(p.position, 1.0);
    Flight flight = Flight(head, head, vec3(0.0), vec2(0.0, view.flip.y));
    if (!is_styled(emitter.style, ALIGN_VELOCITY)) return flight;

    // One that a collider carries is blurred only along its length.
    vec3 way = pointing_of(p), velocity = p.velocity;
    if (has(POINTS_WHEN_STOPPED) && p.rests)
        velocity = way * (max(dot(velocity, way), 0.0) / max(dot(way, way), 1e-30));
    flight.back = mat3(placement.to_eye) * velocity * -max(look.stretch, 0.0);
    flight.tail += view.to_clip * vec4(flight.back, 0.0);

    // This is the same all along a straight line, behind the eye too. For one through the eye, it is rounding.
    vec4 ahead = placement.to_clip * vec4(way, 0.0);
    vec2 rate = (ahead.xy * head.w - head.xy * ahead.w) * view.size;
    if (length(rate) > 2e-5 * view.size.y * length(ahead.xyw) * abs(head.w)) flight.up = normalize(rate);
    return flight;
}

// Gives the end of a stretched sprite that it is placed by, which is its head if that shows. `pixels` is how far
// it reaches back from there, or if it is negative, forward. It is cut at the near plane, and where it has left the
// screen.
vec4 shown_end_of(Flight flight, out float pixels) {
    bool is_by_head = is_in_depth_range(flight.head) || !is_in_depth_range(flight.tail);
    vec4 end = is_by_head ? flight.head : flight.tail, other = is_by_head ? flight.tail : flight.head;
    float own = past_near_plane(end), others = past_near_plane(other);
    if (own > 0.0 && others < 0.0) other = mix(end, other, own / (own - others));
    pixels = distance(on_screen(end), on_screen(other));
    if (other.w < end.w) pixels = min(pixels, distance(on_screen(end), 0.5 * view.size) + length(view.size));
    pixels = min(pixels, 1e5) * (is_by_head ? 1.0 : -1.0);
    return end;
}
