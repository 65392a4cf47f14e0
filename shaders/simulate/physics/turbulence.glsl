// Curl noise that changes with time. Each corner of the lattice is an eddy with no divergence of its own, so each can
// wax and wane at its own pace, and the pattern churns without sliding.
#ifndef HAS_TURBULENCE
#define HAS_TURBULENCE
#include "library/noise.glsl"
#include "simulate/physics/local_frame.glsl"

// An eddy goes through 8 to 15 cycles in a round, and turns about twice in each.
const float TURNS_IN_A_ROUND = 23.0;

// These bring the mean length to 1.
const float TURBULENCE_GAIN = 16.5, FLAT_TURBULENCE_GAIN = 30.0;

// How far through a round the eddies are, in fixed point, where whole rounds overflow away.
uint turbulence_round(float speed, uint seconds, float fraction) {
    float rate = speed / TURNS_IN_A_ROUND;
    return (uint(fract(rate) * 1073741824.0) * seconds + uint(int(fract(rate * fraction) * 1073741824.0))) << 2;
}

// In 2D the potential has only a z, so that nothing gathers or thins out within the plane.
vec3 flat_curl_of_corner(vec3 away, uint key) {
    vec3 gradient = noise_gradient(hash(key));
    float falloff = noise_falloff(away);
    vec3 slope = falloff * falloff * (falloff * gradient - 6.0 * dot(gradient, away) * away);
    return vec3(slope.y, -slope.x, 0.0);
}

vec3 eddy(vec3 away, uint key, uint along) {
    uint bits = hash(key) * 0x9e3779b1u;
    uint phase = along * (8u + (bits >> 29)) + (bits << 3);
    float strength = sin(float(int(phase)) * (TAU / 4294967296.0));
    return (has(PLANE_XY) ? flat_curl_of_corner(away, key) : curl_of_corner(away, key)) * strength;
}

// In the frame's axes. `along` is from `turbulence_round`.
vec3 turbulence_at(CoordinateFrame frame, ivec3 origin, vec3 position, float scale, uint along) {
    ivec3 whole = frame.upright != 0u ? origin - frame.origin : ivec3(0);
    vec3 rest = position + vec3(origin - frame.origin - whole) - shift_of(frame.axes);
    rest = inverse_of(basis_of(frame.axes)) * rest;
    if (has(PLANE_XY)) {
        whole.z = 0;
        rest.z = 0.0;
    }
    // The skewed lattice has a corner at every third unit along each axis, so whole threes only add to the keys.
    float rate = 1.0 / (3.0 * max(scale, 1e-6));
    ivec3 threes;
    vec3 fraction;
    split_product(whole, vec3(rate), threes, fraction);
    uvec3 strides = uvec3(3 * threes + (threes.x + threes.y + threes.z)) * NOISE_STRIDES;
    Simplex s = simplex_around(3.0 * (fraction + rest * rate));
    s.keys += strides.x + strides.y + strides.z;
    vec3 sum = eddy(s.away[0], s.keys.x, along) + eddy(s.away[1], s.keys.y, along) + eddy(s.away[2], s.keys.z, along) +
               eddy(s.away[3], s.keys.w, along);
    return sum * ((has(PLANE_XY) ? FLAT_TURBULENCE_GAIN : TURBULENCE_GAIN) / 2147483648.0);
}
#endif
