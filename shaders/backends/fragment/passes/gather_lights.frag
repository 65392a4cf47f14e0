// Finds the particle lights that matter most to a view, in two passes with a sort between them. The first gives each
// light a pair. The second writes the places of the first of those, and then their colours, as Lighting has them.
// work.xy: the lights, and whether this is the second pass.
#include "lights/importance.glsl"
#include "backends/fragment/passes/in_span.glsl"

uniform uvec3 work;

STORAGE(BINDING_PAIRS, readonly, uvec4, pairs);

void main() {
    uint texel = offset_in_span(), rank = texel % MOST_POINT_LIGHTS;
    if (work.y == 0u) {
        result = uvec4(~key_of(texel), 0u, 0u, 0u);
        return;
    }
    uint key = rank < work.x ? ~READ(pairs, rank).x : 0u;
    result = uvec4(0u);
    if (key == 0u) return;
    ParticleLight light = light_with_key(key);
    result = floatBitsToUint(texel < MOST_POINT_LIGHTS ? point_place_of(light) : vec4(light.color, 0.0));
}
