// Repeatable randomness: a value drawn for a particle is a hash of its key and a stream, so it is never stored.
// runtime/base/random.h does the same on the CPU.

const float TAU = 6.28318530718;

uint hash(uint x) {
    x = (x ^ (x >> 16)) * 0x85ebca6bu;
    x = (x ^ (x >> 13)) * 0xc2b2ae35u;
    return x ^ (x >> 16);
}

uint particle_key(uint seed, uint id) { return hash(id * 0x9e3779b1u ^ seed); }

// Uniform in [0, 1).
float random(uint key, uint stream) { return float(hash(key + stream) >> 8) / 16777216.0; }

vec3 random3(uint key, uint stream) {
    return vec3(random(key, stream), random(key, stream + 1u), random(key, stream + 2u));
}

vec2 on_circle(float u) { return vec2(cos(TAU * u), sin(TAU * u)); }

vec3 on_sphere(vec2 u) {
    float y = 1.0 - 2.0 * u.x;
    vec2 around = on_circle(u.y) * sqrt(max(0.0, 1.0 - y * y));
    return vec3(around.x, y, around.y);
}
