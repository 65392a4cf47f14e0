// Keeps particles in a box around their emitter, whose opposite sides meet.

// What wrapping has added to a particle's position, since the step kernel last cleared this.
vec3 wrap_shift = vec3(0.0);

// An axis with no size does not wrap.
void wrap(inout Particle p, Row row, PageFrame page_frame, vec3 size) {
    CoordinateFrame own = own_frame(row);
    vec3 center = p.local ? vec3(0.0) : vec3(own.origin - page_frame.origin) + shift_of(own.axes);
    vec3 rate = 1.0 / max(size, 1e-6), position = p.position;
#ifdef STATELESS
    // It was worked out from where its emitter is now. Taking that back off leaves it at rest in the world.
    if (!p.local && own.origin == page_frame.origin) {
        ivec3 boxes;
        vec3 fraction;
        split_product(page_frame.origin, rate, boxes, fraction);
        position -= fraction * size + center;
    }
#endif
    position -= size * round((position - center) * rate);
    position = mix(p.position, position, greaterThan(size, vec3(0.0)));
    wrap_shift += position - p.position;
    p.position = position;
}
