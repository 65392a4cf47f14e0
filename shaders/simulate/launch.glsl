// Where a particle starts and how it sets off, in its emitter's frame.

#define STREAM_SHAPE 8u
#define STREAM_SPREAD 12u
#define STREAM_ANYWHERE 14u

// Flat shapes are drawn in two dimensions, and laid in the emitter's plane.
vec3 lay_flat(vec2 point) { return has(PLANE_XY) ? vec3(point, 0.0) : vec3(point.x, 0.0, point.y); }

vec2 in_ring(vec2 u, float inner, float outer) { return on_circle(u.y) * sqrt(mix(inner * inner, outer * outer, u.x)); }

#include "library/shapes.glsl"
#include <birth>
#include <init>

// A unit vector within `spread` of `direction`, uniform in angle in 2D and in solid angle in 3D.
// With no direction to follow, any is as good.
vec3 scatter(vec3 direction, float spread, uint key) {
    vec2 u = random3(key, STREAM_SPREAD).xy;
    vec2 anywhere = random3(key, STREAM_ANYWHERE).xy;
    spread = min(spread, 0.5 * TAU);
    if (has(PLANE_XY)) {
        vec2 axis = dot(direction.xy, direction.xy) > 1e-30 ? normalize(direction.xy) : on_circle(anywhere.x);
        float turn = (2.0 * u.x - 1.0) * spread;
        return vec3(axis * cos(turn) + vec2(-axis.y, axis.x) * sin(turn), 0.0);
    }
    vec3 axis = dot(direction, direction) > 1e-30 ? normalize(direction) : on_sphere(anywhere);
    vec3 side = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    float half_sine = sin(0.5 * spread);
    float drop = 2.0 * half_sine * half_sine * u.x; // 1 - cos, without cancellation in a narrow cone
    vec2 around = on_circle(u.y) * sqrt(max(0.0, drop * (2.0 - drop)));
    return axis * (1.0 - drop) + side * around.x + cross(axis, side) * around.y;
}

// The frame's origin is that of the particle's page. `p.age` is already that of the step's end. This gives the way that
// a ribbon's width lies at the particle.
vec3 launch(inout Particle p, Row row, CoordinateFrame frame, vec3 inherited_velocity, vec3 extra_velocity) {
    mat3 basis = basis_of(frame.axes);
    Launch l = launch_of(p, row);
    vec3 position, outward;
    birth_uv = vec2(0.0);
    birth_velocity = vec3(0.0);
    pick_point(p, row, random3(p.key, STREAM_SHAPE), position, outward);
    p.position = basis * (position + l.offset) + shift_of(frame.axes);
    p.velocity = basis * (scatter(has(GOES_OUTWARD) ? outward : l.direction, l.spread, p.key) * l.speed + l.velocity) +
                 (inherited_velocity + basis * birth_velocity) * l.inherit_velocity;
    p.velocity += extra_velocity;
    if (has(TURNS_WITH_NODE)) {
        l.angle = l.angle * handedness(basis) + heading_of(basis);
        l.spin *= handedness(basis);
    }
    if (has(KEEPS_HEADING) && basis[2].xz != vec2(0.0)) l.angle += atan(basis[2].x, basis[2].z);
    if ((emitter.style & ALIGN_FIXED) != 0u) p.base_rotation = base_rotation_in(basis);
    p.birth_values = float[](l.lifetime, l.mass, l.angle, l.spin);

    if (has(STORES_LOOKS)) {
        Appearance appearance = appearance_of(p, row);
        p.size = has(INHERITS_SIZE) && parent.given_size >= 0.0 ? parent.given_size : given_size(p, appearance.size);
        p.color = given_color(p, appearance.color) * p.tint;
        p.frame = appearance.frame;
    }
    run_init(p, row, frame, p.age);
    p.heading = p.velocity;
    return basis * l.ribbon_axis;
}
