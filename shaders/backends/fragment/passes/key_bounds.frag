// Turns the bounds that keep_greatest.vert has left into the keys that the CPU reads. Those of no particle are DEAD.
#include "layout/bounds.glsl"
#include "render/rising_key.glsl"
#include "backends/fragment/passes/in_span.glsl"

layout(binding = UNIT_OUTPUTS) uniform sampler2D greatest;

uint key_at(uint word) {
    uint instance = word / BOUNDS_KEYS, which = word % BOUNDS_KEYS;
    float number = texelFetch(greatest, place_in_storage(instance * BOUNDS_VECTORS + which / 4u), 0)[which % 4u];
    return number == DEAD ? 0u : rising_key(number);
}

void main() {
    uint word = 4u * offset_in_span();
    result = uvec4(key_at(word), key_at(word + 1u), key_at(word + 2u), key_at(word + 3u));
}
