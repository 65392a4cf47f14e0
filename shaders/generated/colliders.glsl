// `./dev generate` writes this file, with tools/generate/shared_glsl.lua.
// clang-format off
#include "simulate/physics/primitives.glsl"
#include "simulate/physics/grids.glsl"
#include "simulate/physics/depth_surface.glsl"

bool collider_has_anchor(vec4 values[RECORD_VECTORS]) { return (0x7eu >> uint(values[6].w) & 1u) != 0u; }

Material material_of(vec4 values[RECORD_VECTORS]) { return Material(values[0].w, max(values[1].w, 0.0), (values[2].x != 0.0), (values[2].y != 0.0)); }

// Gives the number of faces that the collider has.
int find_surface(inout Sweep s, vec4 values[RECORD_VECTORS], int face, Probe probe, out Surface surface) {
    int faces = 1;
    surface = Surface(vec3(0.0), 0.0, 0.0);
    switch (int(values[6].w)) {
    case 1: { // plane
        surface = plane_surface(probe.point, values[3].xyz);
        break;
    }
    case 2: { // sphere
        surface = sphere_surface(probe.point, values[2].z, (values[2].w != 0.0));
        break;
    }
    case 3: { // box
        surface = box_surface(probe, values[3].xyz, values[4].xyzw, (values[2].z != 0.0), face);
        faces = (values[2].z != 0.0) ? 3 : 1;
        break;
    }
    case 4: { // capsule
        surface = sphere_surface(off_line(probe.point, way_between(Point(ivec3(values[0].xyz), values[1].xyz), Point(ivec3(values[3].xyz), values[4].xyz))), values[2].z, (values[2].w != 0.0));
        break;
    }
    case 5: { // heightmap
        surface = terrain_surface(s, probe, uint(values[2].z), values[3].xyz);
        break;
    }
    case 6: { // mesh
        surface = mesh_surface(s, probe, uint(values[2].z), values[3].xyzw, values[4].x, (values[4].y != 0.0));
        break;
    }
    case 7: { // depth
        surface = depth_surface(s, probe, values[2].z);
        break;
    }
    }
    return faces;
}
