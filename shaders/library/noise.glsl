// The hash, noise and curl of mote.math. runtime/math/noise.lua does the same on the CPU. Needs random.glsl.
#ifndef HAS_NOISE
#define HAS_NOISE

const uint HASH_START = 0x9e3779b9u;

uint hash_in(uint h, uint bits) { return hash(h + bits); }

float hash_out(uint h) { return float(h >> 8) / 16777216.0; }

// What a step along each axis of the lattice adds to a corner's key.
const uvec3 NOISE_STRIDES = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

// Noise is zero at a corner, so this keeps the corners off round coordinates.
const vec3 NOISE_SHIFT = vec3(0.3125, 0.140625, 0.546875);

// These bring noise to about -1..1, and curl to a mean length of 1.
const float NOISE_GAIN = 28.0, CURL_GAIN = 11.25;

// The four corners of the tetrahedron that holds a point: the way from each to the point, and its key.
struct Simplex {
    mat4x3 away;
    uvec4 keys;
};

uint noise_stride(bvec3 along) {
    return (along.x ? NOISE_STRIDES.x : 0u) + (along.y ? NOISE_STRIDES.y : 0u) + (along.z ? NOISE_STRIDES.z : 0u);
}

Simplex simplex_around(vec3 point) {
    point += NOISE_SHIFT;
    vec3 cell = floor(point + (point.x + point.y + point.z) * (1.0 / 3.0));
    vec3 away = point - cell + (cell.x + cell.y + cell.z) * (1.0 / 6.0);

    // The path across the cell takes the axes from the longest part of `away` to the shortest.
    bool xy = away.x >= away.y, yz = away.y >= away.z, xz = away.x >= away.z;
    bvec3 second = bvec3(xy && xz, !xy && yz, !xz && !yz);
    bvec3 third = bvec3(xy || xz, !xy || yz, !xz || !yz);

    uvec3 strides = uvec3(ivec3(cell)) * NOISE_STRIDES;
    uint key = HASH_START + strides.x + strides.y + strides.z;
    return Simplex(mat4x3(away, away - vec3(second) + 1.0 / 6.0, away - vec3(third) + 1.0 / 3.0, away - 0.5),
                   key + uvec4(0u, noise_stride(second), noise_stride(third), noise_stride(bvec3(true))));
}

// A corner's weight is the cube of this. It is zero on the far face of every tetrahedron that has the corner.
float noise_falloff(vec3 away) { return max(0.5 - dot(away, away), 0.0); }

// Each component is within ±2^31, and is led by three bits of its own.
vec3 noise_gradient(uint bits) { return vec3(ivec3(uvec3(bits, bits << 3, bits << 6))); }

float noise_of_corner(vec3 away, uint key) {
    float falloff = noise_falloff(away);
    return falloff * falloff * falloff * dot(noise_gradient(hash(key)), away);
}

float noise_in(Simplex s) {
    float sum = noise_of_corner(s.away[0], s.keys.x) + noise_of_corner(s.away[1], s.keys.y) +
                noise_of_corner(s.away[2], s.keys.z) + noise_of_corner(s.away[3], s.keys.w);
    return sum * (NOISE_GAIN / 2147483648.0);
}

// The curl of weight * potential, where each axis of the potential has a gradient of its own.
vec3 curl_of_corner(vec3 away, uint key) {
    uint bits = hash(key);
    vec3 x = noise_gradient(bits), y = noise_gradient(bits << 9), z = noise_gradient(bits << 18);
    vec3 potential = vec3(dot(x, away), dot(y, away), dot(z, away));
    vec3 twist = vec3(z.y - y.z, x.z - z.x, y.x - x.y);
    float falloff = noise_falloff(away);
    return falloff * falloff * (falloff * twist - 6.0 * cross(away, potential));
}

vec3 curl_in(Simplex s) {
    vec3 sum = curl_of_corner(s.away[0], s.keys.x) + curl_of_corner(s.away[1], s.keys.y) +
               curl_of_corner(s.away[2], s.keys.z) + curl_of_corner(s.away[3], s.keys.w);
    return sum * (CURL_GAIN / 2147483648.0);
}
#endif
