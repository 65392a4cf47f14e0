// The surface of the depth collider.
#ifndef HAS_DEPTH_SURFACE
#define HAS_DEPTH_SURFACE
#include "simulate/physics/depth.glsl"

// The probe is in world axes, from the sweep's origin. With no normal, a surface is never met.
Surface depth_surface(Sweep s, Probe probe, float thickness) {
    float along;
    vec3 normal;
    bool meets = depth_sweep(s.origin, probe.point, probe.point + probe.travel, s.radius, thickness, along, normal);
    return Surface(meets ? normal : vec3(0.0), s.radius - along * dot(normal, probe.travel), ENDLESS);
}
#endif
