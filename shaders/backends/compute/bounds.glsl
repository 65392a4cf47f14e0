// Raises an instance's bounds with atomics.
#include "render/rising_key.glsl"

layout(std430, binding = BINDING_TOTALS) restrict coherent buffer Bounds { uint bounds[]; };

// Most particles are within the bounds so far, and a read is far quicker than an atomic.
void raise(uint instance, uint which, float number) {
    uint key = rising_key(number), word = instance * BOUNDS_KEYS + which;
    if (key > bounds[word]) atomicMax(bounds[word], key);
}

// The numbers are as layout/bounds.glsl lists them.
void raise_bounds(uint instance, vec3 low, vec3 high, vec3 least_velocity, vec3 greatest_velocity, vec2 reach) {
    REPEAT_3(i, raise(instance, BOUNDS_LOW + i, low[i]));
    REPEAT_3(i, raise(instance, BOUNDS_HIGH + i, high[i]));
    REPEAT_3(i, raise(instance, BOUNDS_LEAST_VELOCITY + i, least_velocity[i]));
    REPEAT_3(i, raise(instance, BOUNDS_GREATEST_VELOCITY + i, greatest_velocity[i]));
    REPEAT_2(i, raise(instance, BOUNDS_METRES + i, reach[i]));
}
