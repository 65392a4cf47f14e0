// The colour, size and attributes that a call of `emit` gave a particle, in place of its emitter's.
#include "layout/emit_data.glsl"

// A vector of the data of the `emit` whose particle is being born, which starts with NOT_GIVEN if the call left it out.
// Each kernel that gives birth defines it.
vec4 given_vector(uint number);

vec4 given_or(vec4 given, vec4 otherwise) { return given.x == NOT_GIVEN ? otherwise : given; }

// A particle's `given_looks` are its colour in two words, its size, and these flags.
const uint HAS_GIVEN_COLOR = 1u, HAS_GIVEN_SIZE = 2u;

uvec4 packed_looks(vec4 color, float size) {
    return uvec4(packUnorm2x16(color.rg), packUnorm2x16(color.ba), floatBitsToUint(size),
                 (color.r != NOT_GIVEN ? HAS_GIVEN_COLOR : 0u) | (size != NOT_GIVEN ? HAS_GIVEN_SIZE : 0u));
}

vec4 given_color(Particle p, vec4 otherwise) {
    vec4 given = vec4(unpackUnorm2x16(p.given_looks.x), unpackUnorm2x16(p.given_looks.y));
    return (p.given_looks.w & HAS_GIVEN_COLOR) != 0u ? given : otherwise;
}

float given_size(Particle p, float otherwise) {
    return (p.given_looks.w & HAS_GIVEN_SIZE) != 0u ? uintBitsToFloat(p.given_looks.z) : otherwise;
}

bool is_local(Page page) { return has(MIXED_SPACES) ? (page.flags & PAGE_IS_LOCAL) != 0u : has(BORN_LOCAL); }
bool has_looks(Page page) { return (page.flags & PAGE_HAS_LOOKS) != 0u; }
