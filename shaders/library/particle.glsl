// What generated code may use. None of it knows how particles are stored.
#include "library/random.glsl"
#include <row>

struct Particle {
    vec3 position;
    vec3 velocity;
    float age;
    uint age_seconds; // with the rest, the age again, and exact however great
    float age_rest;
    uint id;
    uint key;
    bool local;
    float kept[KEPT_COUNT];
    vec4 born[BORN_PARAMS]; // the params that are read `at = "birth"`
};

// How far through its life, from 0 to 1.
float life_of(Particle p) { return clamp(p.age / p.kept[KEPT_LIFETIME], 0.0, 1.0); }

// The fraction of `rate * age`, which stays smooth in a particle that is weeks old. The whole seconds' share is worked
// out in fixed point, where whole cycles overflow away.
float phase_of(Particle p, float rate) {
    uint per_second = uint(fract(abs(rate)) * 16777216.0) << 8;
    return fract(sign(rate) * float((per_second * p.age_seconds) >> 8) / 16777216.0 + rate * p.age_rest);
}

// A life ends a hair early, by more than a float's error in an age, so that an exact tie is always a death.
bool outlived(Particle p) { return !(p.age * 1.0000005 + 2e-5 < p.kept[KEPT_LIFETIME]); }

float between(float from, float to, float u) { return from + (to - from) * u; }

// How far `t` has gone through a curve's segment, given as its start and one over its length.
float through(float t, float start, float rate) { return clamp((t - start) * rate, 0.0, 1.0); }
float eased(float u) { return u * u * (3.0 - 2.0 * u); }

mat3 basis_of(vec4 axes[3]) { return mat3(axes[0].xyz, axes[1].xyz, axes[2].xyz); }
vec3 shift_of(vec4 axes[3]) { return vec3(axes[0].w, axes[1].w, axes[2].w); }

// A 2D angle in a frame that is mirrored runs the other way.
float handedness(mat3 basis) { return basis[0].x * basis[1].y < basis[0].y * basis[1].x ? -1.0 : 1.0; }

// The turn about Z of a frame's Y axis, which is a sprite's up.
float heading_of(mat3 basis) { return basis[1].xy == vec2(0.0) ? 0.0 : atan(-basis[1].x, basis[1].y); }
