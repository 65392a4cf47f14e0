// Forces that fade with the distance from a point or an axis.
#ifndef HAS_FALLOFF
#define HAS_FALLOFF

// 1 as far out as `radius`, then falling as a power of the distance, and easing to 0 over the outer half of `reach`.
float falloff_weight(float away, float radius, float falloff, float reach) {
    float fade = eased(clamp(2.0 - 2.0 * away / max(reach, 1e-15), 0.0, 1.0));
    return fade * pow(max(away / max(radius, 1e-15), 1.0), -falloff);
}

// A unit vector, but within `radius` it shrinks to nothing at the centre, as a planet's gravity does.
vec3 falloff_inward(vec3 point, float radius) { return -point / max(length(point), max(radius, 1e-15)); }

vec3 vortex_axis(vec3 axis) {
    if (has(PLANE_XY)) return vec3(0.0, 0.0, axis.z < 0.0 ? -1.0 : 1.0);
    return axis * inversesqrt(max(dot(axis, axis), 1e-30));
}
#endif
