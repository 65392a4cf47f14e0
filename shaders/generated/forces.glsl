// `./dev generate` writes this file, with tools/generate/shared_glsl.lua.
// clang-format off
#include "simulate/physics/falloff.glsl"
#include "simulate/physics/turbulence.glsl"
#include "library/asset_buffer.glsl"

bool force_has_anchor(vec4 values[RECORD_VECTORS]) { return (0x160u >> uint(values[6].w) & 1u) != 0u; }

void add_force(inout Forces f, vec4 values[RECORD_VECTORS], CoordinateFrame now, LocalFrame local_frame, vec3 point, Clock clock) {
    switch (int(values[6].w)) {
    case 1: { // gravity
        f.acceleration += basis_of(now.axes) * values[0].xyz;
        break;
    }
    case 2: { // constant
        f.force += basis_of(now.axes) * values[0].xyz;
        break;
    }
    case 3: { // drag
        f.drag += values[0].x;
        break;
    }
    case 4: { // wind
        float amount = max(values[0].w, 0.0);
        f.acceleration += basis_of(now.axes) * values[0].xyz * amount;
        f.drag += amount;
        break;
    }
#ifndef PLAIN
    case 5: { // attract
        float radius = values[1].w, weight = falloff_weight(length(point), radius, values[2].x, values[2].y);
        f.acceleration += local_frame.basis * falloff_inward(point, radius) * (values[0].w * weight);
        break;
    }
#endif
#ifndef PLAIN
    case 6: { // vortex
        vec3 axis = vortex_axis(values[2].xyz), across = point - axis * dot(axis, point);
        float radius = values[3].x, weight = falloff_weight(length(across), radius, values[3].y, values[3].z);
        vec3 inward = falloff_inward(across, radius);
        f.acceleration += local_frame.basis * (cross(inward, axis) * values[0].w + inward * values[1].w + axis * values[2].w) * weight;
        break;
    }
#endif
#ifndef PLAIN
    case 7: { // turbulence
        uint along = turbulence_round(values[0].z, clock.seconds, clock.fraction - f.ago);
        f.acceleration += basis_of(now.axes) * turbulence_at(now, f.origin, f.position, values[0].y, along) * values[0].x;
        break;
    }
#endif
#ifndef PLAIN
    case 8: { // field
        vec3 size = values[2].xyz, uvw = mix(vec3(0.0), point / max(size, 1e-15), greaterThan(size, vec3(0.0))) + 0.5;
        if ((values[2].w != 0.0) || uvw == clamp(uvw, 0.0, 1.0)) f.acceleration += local_frame.basis * field_at(uint(values[0].w), uvw, (values[2].w != 0.0)) * values[1].w;
        break;
    }
#endif
    }
}
