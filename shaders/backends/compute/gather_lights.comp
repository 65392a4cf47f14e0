// Adds to a draw's lighting the particle lights that matter most to its view. It is one group of threads, and chooses
// as find_lights.comp does. work.x: the lights to choose among.
#include "lights/importance.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_LISTS) restrict writeonly buffer LightingBlock { Lighting lighting; };

uniform uvec3 work;

shared uint keys[MOST_POINT_LIGHTS];

void main() {
    uint thread = gl_LocalInvocationID.x;
    if (thread < MOST_POINT_LIGHTS) keys[thread] = 0u;
    memoryBarrierShared();
    barrier();
    for (uint index = thread; index < work.x; index += GROUP_THREADS) {
        uint key = key_of(index);
        for (uint i = 0u; i < MOST_POINT_LIGHTS && key != 0u; i++) key = min(key, atomicMax(keys[i], key));
    }
    memoryBarrierShared();
    barrier();
    if (thread >= MOST_POINT_LIGHTS || keys[thread] == 0u) return;
    ParticleLight light = light_with_key(keys[thread]);
    lighting.point_places[thread] = point_place_of(light);
    lighting.point_colors[thread] = vec4(light.color, 0.0);
    if (keys[min(thread + 1u, MOST_POINT_LIGHTS - 1u)] == 0u || thread + 1u == MOST_POINT_LIGHTS)
        lighting.point_light_count = thread + 1u;
}
