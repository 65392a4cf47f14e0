// How much each of the lights of particles matters to a view.
#include "layout/lighting.glsl"
#include "layout/particle_lights.glsl"
#include "render/view.glsl"

STORAGE(BINDING_TOTALS, readonly, ParticleLight, lights);

vec3 from_eye(ParticleLight light) {
    return vec3(light.origin - view.eye_origin) + (light.position - view.eye_fraction);
}

// The upper half is how bright a light is at the eye, and the lower half counts down with its index. It is
// 0 for a light that reaches nothing in view.
uint key_of(uint index) {
    ParticleLight light = READ(lights, index);
    vec3 position = from_eye(light);
    if (light.brightness == 0u || !may_show(position, light.range)) return 0u;
    float at_eye = uintBitsToFloat(light.brightness) / (has_perspective() ? 1.0 + dot(position, position) : 1.0);
    return max(floatBitsToUint(at_eye) >> 15, 1u) << 16 | MOST_PARTICLE_LIGHTS - 1u - index;
}

ParticleLight light_with_key(uint key) { return READ(lights, MOST_PARTICLE_LIGHTS - 1u - key % MOST_PARTICLE_LIGHTS); }

// As Lighting has it.
vec4 point_place_of(ParticleLight light) { return vec4(from_eye(light), 1.0 / max(light.range, 1e-15)); }
