// One step of a particle's motion.

struct Forces {
    vec3 acceleration; // in world axes, as is force
    vec3 force;
    float drag;
    float mass;
};

layout(std140, binding = UNIFORM_GRAVITY) uniform Gravity { vec4 world_gravity; };

#include <motion>

// Exact for a constant acceleration and drag, whatever dt is.
void integrate(inout Particle p, vec3 acceleration, float drag, float dt) {
    float x = drag * dt;
    // The closed forms cancel to nothing as x nears 0, where their series take over.
    bool slight = x < 0.1;
    float second = slight ? 1.0 / 2.0 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0))) : 0.0;
    float decay = slight ? 1.0 - x * (1.0 - x * second) : exp(-x);
    float first = slight ? 1.0 - x * second : (1.0 - decay) / x;
    if (!slight) second = (1.0 - first) / x;
    p.position += (p.velocity * first + acceleration * (second * dt)) * dt;
    p.velocity = p.velocity * decay + acceleration * (first * dt);
}

// From world axes to those of the emitter, as mote_pose_unturn has it.
mat3 to_local_axes(Row row) {
#ifdef HAS_LOCAL
    mat3 basis = basis_of(row.frames[0].axes);
    if (basis[2] == vec3(0.0)) basis[2] = cross(basis[0], basis[1]);
    return abs(determinant(basis)) > 1e-30 ? inverse(basis) : mat3(0.0);
#else
    return mat3(1.0);
#endif
}

// `p.age` is already that of the step's end.
void move(inout Particle p, Row row, mat3 to_local, float dt) {
    Forces f = Forces(world_gravity.xyz, row.head.force, 0.0, p.kept[KEPT_MASS]);
    Particle midway = p;
    midway.age -= 0.5 * dt;
    gather_forces(f, midway, row);
    vec3 acceleration = f.acceleration + f.force / (abs(f.mass) < 1e-6 ? 1e-6 : f.mass);
    integrate(p, p.local ? to_local * acceleration : acceleration, max(f.drag, 0.0), dt);
}
