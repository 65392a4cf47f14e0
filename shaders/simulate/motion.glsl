// One step of a particle's motion.
#include "simulate/physics/local_frame.glsl"
#include "simulate/rounding.glsl"

// Seconds for which a particle that is born on a sticky surface is free to leave it.
const float STICK_GRACE_TIME = 0.01;

struct Forces {
    vec3 acceleration; // in world axes, as are force and position
    vec3 force;
    float drag;
    float mass;
    ivec3 origin;
    vec3 position; // from that origin, halfway through the move
    float ago;     // the seconds from then to the end of the step
    float lag;     // that as a share of the step; 0 for a local particle, which its frame has carried to the end
};

layout(std140, binding = UNIFORM_GRAVITY) uniform Gravity { vec4 world_gravity; };

vec3 gravity_on(Row row) { return world_gravity.xyz * float(row.head.feels_world); }

// What drag leaves of a velocity after some time, and of the first and second integrals over it: 1, 1 and 1/2 at most.
struct Damping {
    float decay;
    float first;
    float second;
};

Damping damping_of(float drag, float dt) {
    float x = drag * dt;
    // The closed forms cancel to nothing as x nears 0, where their series take over.
    bool slight = x < 0.1;
    float second = slight ? 1.0 / 2.0 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0))) : 0.0;
    float decay = slight ? 1.0 - x * (1.0 - x * second) : exp(-x);
    float first = slight ? 1.0 - x * second : (1.0 - decay) / x;
    if (!slight) second = (1.0 - first) / x;
    return Damping(decay, first, second);
}

// Gives the way that is travelled. It is exact for a constant acceleration and drag, whatever dt is.
vec3 integrate(inout vec3 velocity, vec3 acceleration, float drag, float dt) {
    Damping damping = damping_of(drag, dt);
    vec3 way = (velocity * damping.first + acceleration * (damping.second * dt)) * dt;
    velocity = velocity * damping.decay + acceleration * (damping.first * dt);
    return way;
}

// What the particles of a page share, as they move.
struct PageFrame {
    ivec3 origin;  // of the page
    mat3 to_local; // from world axes to those of the emitter
    float dither;
};

PageFrame page_frame_of(ivec3 origin, Row row) {
    mat3 to_local = has_local_particles() ? inverse_of(basis_of(own_frame(row).axes)) : mat3(1.0);
    return PageFrame(origin, to_local, dither_of(row));
}

// Forces and colliders work in world axes. These take a particle's own coordinates there.
ivec3 world_origin(Particle p, Row row, PageFrame page_frame) {
    return p.local ? own_frame(row).origin : page_frame.origin;
}

vec3 world_way(Particle p, Row row, vec3 way) { return p.local ? basis_of(own_frame(row).axes) * way : way; }

vec3 world_point(Particle p, Row row, vec3 point) {
    return p.local ? world_way(p, row, point) + shift_of(own_frame(row).axes) : point;
}

// Gives where the particle is in a force's local frame. It is halfway through its move, so it is compared with where
// that frame was at that time.
vec3 place_force(Forces f, CoordinateFrame before, CoordinateFrame now, Point anchor, out LocalFrame local_frame) {
    local_frame = local_frame_of(now, anchor, f.origin);
    vec3 drift = drift_of(local_frame, local_frame_of(before, anchor, f.origin), f.position);
    return own_point(local_frame, f.position - drift * f.lag);
}

#include "simulate/wrap.glsl"
#include <motion>

vec3 acceleration_of(Forces f) { return f.acceleration + f.force / (abs(f.mass) < 1e-6 ? 1e-6 : f.mass); }

#ifdef PLAIN
// A plain emitter's forces are the same for all of its particles, so a thread sums them once.
Forces plain_forces;

void sum_plain_forces(Row row) {
    plain_forces = Forces(gravity_on(row), row.head.force, 0.0, 1.0, ivec3(0), vec3(0.0), 0.0, 0.0);
    gather_forces(plain_forces, new_particle(row, 0u), row);
}

void move(inout Particle p, Row row, PageFrame page_frame, float dt) {
    Forces f = plain_forces;
    f.mass = p.birth_values[BIRTH_VALUE_MASS];
    p.position =
        shifted(p.position, integrate(p.velocity, acceleration_of(f), max(f.drag, 0.0), dt), page_frame.dither);
}
#else
#include "simulate/speed_curve.glsl"

// `p.age` is already that of the step's end. Forces are read halfway, which makes this a leapfrog: orbits stay closed.
void move(inout Particle p, Row row, PageFrame page_frame, float dt) {
    p.heading = pointing_of(p);
    Particle midway = p;
    midway.age -= 0.5 * dt;
    Body body = body_of(midway, row);
#ifdef COLLIDES
    // One that its emitter has left behind must not strike what is back there.
    if (has(WRAPS)) wrap(p, row, page_frame, body.wrap_size);
#endif
    Forces f = Forces(gravity_on(row), row.head.force, 0.0, p.birth_values[BIRTH_VALUE_MASS] * body.mass_factor,
                      world_origin(p, row, page_frame),
                      world_point(p, row, p.position + p.velocity * (0.5 * dt * body.speed_factor)), 0.5 * dt,
                      p.local ? 0.0 : 0.5 * dt / max(row.head.dt, 1e-12));
    gather_forces(f, midway, row);
    vec3 acceleration = acceleration_of(f);
    float drag = max(f.drag, 0.0);
    bool scales_speed = emitter.scales_speed != 0u;
    Travel travel = Travel(0.0, 0.0, 0.0);
    if (scales_speed) travel = travel_of(p, row, drag, dt);
#ifdef COLLIDES
    float factor = !scales_speed ? 1.0 : dt > 0.0 ? mean_factor(travel, dt) : 1.0;
    float own_speed = length(p.velocity) + length(acceleration) * dt;
    p.velocity *= factor;
    collide(p, row, page_frame, acceleration * factor, drag, body.radius, dt);
    if (scales_speed) {
        p.velocity = stored_velocity(p.velocity, factor, own_speed);
        p.hit.velocity = stored_velocity(p.hit.velocity, factor, own_speed);
    }
#else
    if (p.local) acceleration = page_frame.to_local * acceleration;
    vec3 scaled_way = p.velocity * travel.by_velocity + acceleration * travel.by_acceleration;
    vec3 way = integrate(p.velocity, acceleration, drag, dt);
    p.position = shifted(p.position, scales_speed ? scaled_way : way, page_frame.dither);
    p.rests = false;
#endif
    if (has(WRAPS)) wrap(p, row, page_frame, body.wrap_size);
}
#endif
