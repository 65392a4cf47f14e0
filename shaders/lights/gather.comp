// Adds to a draw's lighting the particle lights that matter most to its view. It is one group of threads, and chooses
// as find.comp does. work.x: the lights to choose among.
#include "layout/lighting.glsl"
#include "layout/particle_lights.glsl"
#include "render/view.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_TOTALS) restrict readonly buffer Lights { ParticleLight lights[]; };
layout(std430, binding = BINDING_LISTS) restrict writeonly buffer LightingBlock { Lighting lighting; };

uniform uvec3 work;

// The upper half of each is how bright a light is at the eye, and the lower half counts down with its index.
shared uint keys[MOST_POINT_LIGHTS];

vec3 from_eye(ParticleLight light) {
    return vec3(light.origin - view.eye_origin) + (light.position - view.eye_fraction);
}

// 0 for a light that reaches nothing in view.
uint key_of(uint index) {
    ParticleLight light = lights[index];
    vec3 position = from_eye(light);
    if (light.brightness == 0u || !may_show(position, light.range)) return 0u;
    float at_eye = uintBitsToFloat(light.brightness) / (has_perspective() ? 1.0 + dot(position, position) : 1.0);
    return max(floatBitsToUint(at_eye) >> 15, 1u) << 16 | MOST_PARTICLE_LIGHTS - 1u - index;
}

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
    ParticleLight light = lights[MOST_PARTICLE_LIGHTS - 1u - keys[thread] % MOST_PARTICLE_LIGHTS];
    lighting.point_places[thread] = vec4(from_eye(light), 1.0 / max(light.range, 1e-15));
    lighting.point_colors[thread] = vec4(light.color, 0.0);
    if (keys[min(thread + 1u, MOST_POINT_LIGHTS - 1u)] == 0u || thread + 1u == MOST_POINT_LIGHTS)
        lighting.point_light_count = thread + 1u;
}
