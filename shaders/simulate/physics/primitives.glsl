// The surfaces of the plain colliders, each about its own origin.
#ifndef HAS_PRIMITIVES
#define HAS_PRIMITIVES

// The share of its radius over which a hollow is taken to be flat.
const float HOLLOW_FLATNESS = 0.1;

vec3 turned_by(vec4 rotation, vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }
vec3 unturned_by(vec4 rotation, vec3 v) { return turned_by(vec4(-rotation.xyz, rotation.w), v); }

// A normal that a param has made zero gives a surface that nothing meets.
Surface plane_surface(vec3 point, vec3 normal) { return Surface(normal, dot(normal, point), ENDLESS); }

Surface sphere_surface(vec3 point, float radius, bool inside) {
    float away = length(point);
    vec3 normal = away > 1e-15 ? point / away : vec3(0.0, 1.0, 0.0);
    if (inside) return Surface(-normal, radius - away, max(radius - away, HOLLOW_FLATNESS * radius));
    return Surface(normal, away - radius, ENDLESS);
}

// From the nearest point of a line, which starts at the origin.
vec3 off_line(vec3 point, vec3 line) {
    return point - line * clamp(dot(point, line) / max(dot(line, line), 1e-30), 0.0, 1.0);
}

Surface block_surface(vec3 point, vec3 half_size) {
    vec3 beyond = abs(point) - half_size, outside = max(beyond, 0.0);
    // A 2D particle leaves by a side, however flat the box is.
    if (has(PLANE_XY) && beyond.z <= 0.0) beyond.z = -ENDLESS;
    float most = max(beyond.x, max(beyond.y, beyond.z)), away = length(outside);
    vec3 face = beyond.y == most ? vec3(0.0, 1.0, 0.0) : beyond.x == most ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
    // Just off an edge the way to it is all rounding, and a face's plane is as good.
    vec3 normal = (away > SKIN ? outside / away : face) * mix(vec3(1.0), vec3(-1.0), lessThan(point, vec3(0.0)));
    return Surface(normal, away > SKIN ? away : most, ENDLESS);
}

// Of the two walls across an axis, the one that the particle is beyond, or else will end up nearer.
Surface wall_surface(vec3 point, vec3 travel, vec3 half_size, int axis) {
    vec3 across = vec3(equal(ivec3(0, 1, 2), ivec3(axis)));
    float at = dot(across, point), wall = dot(across, half_size);
    float side = (abs(at) > wall + SKIN ? at : at + dot(across, travel)) < 0.0 ? -1.0 : 1.0;
    return Surface(wall > 0.0 ? across * -side : vec3(0.0), wall - side * at, ENDLESS);
}

// From inside, a box has a face for each axis, so that its corners hold.
Surface box_surface(Probe probe, vec3 size, vec4 rotation, bool inside, int face) {
    vec3 point = unturned_by(rotation, probe.point);
    Surface surface;
    if (inside) {
        surface = wall_surface(point, unturned_by(rotation, probe.travel), 0.5 * size, face);
    } else {
        surface = block_surface(point, 0.5 * size);
    }
    surface.normal = turned_by(rotation, surface.normal);
    return surface;
}
#endif
