// What generated code may use. None of it knows how particles are stored.
#include "library/random.glsl"
#include "library/quaternion.glsl"
#include "table/rows.glsl"
#include <attributes>

// Where and when a particle struck something, in its own coordinates.
struct Hit {
    vec3 position;
    vec3 normal;
    vec3 velocity; // as it arrived
    float ago;     // seconds before the end of the move
};

struct Particle {
    vec3 position;
    vec3 velocity;
    float age;
    uint age_seconds; // with the rest, the age again, and exact however great
    float age_rest;
    uint id;
    uint key;
    bool local;
    float birth_values[BIRTH_VALUE_COUNT];
    bool is_newborn; // its row still has the params that it was born with
    uint first_word; // of its columns
    float size;
    vec4 color; // sRGB
    vec4 tint;  // at birth, what its shape or its parent multiplies its colour by
    float frame;
    uvec4 given_looks; // see simulate/given.glsl
    vec4 rotation;     // `take_pose` works out these two, from the next two
    vec3 scale;
    vec4 base_rotation;  // its emitter's at its birth, unless code has turned it; twice as long if Z is then mirrored
    uvec3 written_scale; // the bits of what code has set each axis to, or 0
    float skipped;       // the seconds that code has added to its age
    bool killed;
    bool struck; // in this step, as `hit` says
    Hit hit;
    bool collided; // in its last step
    vec3 heading;  // the way that it last moved
    bool rests;    // on a collider, whose velocity it then has
    uint fault;    // the number of what its Lua has failed with, or 0
    ATTRIBUTES
};

Particle new_particle(Row row, uint id) {
    Particle p;
    p.id = id;
    p.key = particle_key(row.head.seed, id);
    p.local = has(BORN_LOCAL);
    p.is_newborn = true;
    p.tint = vec4(1.0);
    p.given_looks = uvec4(0u);
    p.rotation = p.base_rotation = NO_ROTATION;
    p.scale = vec3(1.0);
    p.written_scale = uvec3(0u);
    p.skipped = 0.0;
    p.killed = p.struck = p.collided = p.rests = false;
    p.fault = 0u;
    return p;
}

bool is_mirrored(Particle p) { return dot(p.base_rotation, p.base_rotation) > 2.0; }

void age_by(inout Particle p, float seconds) {
    p.age += seconds;
    p.age_rest += seconds;
    p.skipped += seconds;
}

bool is_still(vec3 velocity) { return dot(velocity, velocity) < 1e-12; }

// Whether its velocity no longer says which way it points.
bool has_stopped(Particle p) { return p.rests || is_still(p.velocity); }

// The way that it points, if it is aligned to its velocity. This has no set length.
vec3 pointing_of(Particle p) { return has(POINTS_WHEN_STOPPED) && has_stopped(p) ? p.heading : p.velocity; }

// What is stored as ENDLESS is math.huge to a script.
float unending(float x) { return x >= ENDLESS ? uintBitsToFloat(0x7f800000u) : x; }

// How far through its life, from 0 to 1.
float life_of(Particle p) { return clamp(p.age / p.birth_values[BIRTH_VALUE_LIFETIME], 0.0, 1.0); }

// The fraction of `rate * age`, which stays smooth in a particle that is weeks old. The whole seconds' share is worked
// out in fixed point, where whole cycles overflow away.
float phase_of(Particle p, float rate) {
    uint per_second = uint(fract(abs(rate)) * 16777216.0) << 8;
    return fract(sign(rate) * float((per_second * p.age_seconds) >> 8) / 16777216.0 + rate * p.age_rest);
}

// A life ends a hair early, by more than a float's error in an age, so that an exact tie is always a death.
bool outlived(Particle p) { return !(p.age * 1.0000005 + 2e-5 < p.birth_values[BIRTH_VALUE_LIFETIME]); }

// By its bits, since a compiler may take it that there is no NaN.
bool is_finite(vec3 v) {
    uvec3 exponents = floatBitsToUint(v) & 0x7f800000u;
    return max(exponents.x, max(exponents.y, exponents.z)) != 0x7f800000u;
}

bool has_ended(Particle p) { return p.killed || outlived(p) || !is_finite(p.position); }

float between(float from, float to, float u) { return from + (to - from) * u; }

// How far `t` has gone through a curve's segment, given as its start and one over its length.
float through(float t, float start, float rate) { return clamp((t - start) * rate, 0.0, 1.0); }
float eased(float u) { return u * u * (3.0 - 2.0 * u); }

mat3 basis_of(vec4 axes[3]) { return mat3(axes[0].xyz, axes[1].xyz, axes[2].xyz); }
vec3 shift_of(vec4 axes[3]) { return vec3(axes[0].w, axes[1].w, axes[2].w); }

// As mote_pose_unturn has it.
mat3 inverse_of(mat3 basis) {
    if (basis[2] == vec3(0.0)) basis[2] = cross(basis[0], basis[1]);
    return abs(determinant(basis)) > 1e-30 ? inverse(basis) : mat3(0.0);
}

// A 2D angle in a frame that is mirrored runs the other way.
float handedness(mat3 basis) { return basis[0].x * basis[1].y < basis[0].y * basis[1].x ? -1.0 : 1.0; }

// The turn about Z of a frame's Y axis, which is a sprite's up.
float heading_of(mat3 basis) { return basis[1].xy == vec2(0.0) ? 0.0 : atan(-basis[1].x, basis[1].y); }

#include "simulate/given.glsl"
#include "simulate/children/state.glsl"
