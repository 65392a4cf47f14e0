// Writes one vec4 of the brightest lights of an instance, once the pairs of backends/fragment/find_lights.comp are
// sorted.
#include "backends/fragment/passes/in_span.glsl"

STORAGE(BINDING_RANKS, readonly, uvec4, ranks);
STORAGE(BINDING_LISTS, readonly, uvec4, candidate_vectors);
STORAGE(BINDING_PAIRS, readonly, uvec4, pairs);

void main() {
    uint texel = offset_in_span();
    uvec4 rank = READ(ranks, texel / PARTICLE_LIGHT_VECTORS);
    uvec4 pair = rank.x + rank.z < rank.y ? READ(pairs, rank.x + rank.z) : uvec4(~0u);
    result = uvec4(0u);
    if (pair.x != ~0u)
        result = READ(candidate_vectors, pair.y * PARTICLE_LIGHT_VECTORS + texel % PARTICLE_LIGHT_VECTORS);
}
