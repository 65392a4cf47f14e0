// The world's own forces and colliders. Each heavy function has one call, in a real loop, since this is compiled for
// every emitter.
#include "layout/world_physics.glsl"

layout(std140, binding = UNIFORM_WORLD_PHYSICS) uniform WorldPhysicsBlock { WorldPhysics world_physics; };

// runtime/effect/glsl/world_physics.lua writes these. The second gives the number of faces that the collider has.
void add_force(inout Forces f, Surrounding item);
int face_of(inout Sweep s, Surrounding item, int face, inout Probe probe, inout Surface surface,
            inout Material material);

void gather_world_forces(inout Forces f) {
    for (uint i = 0u; i < world_physics.force_count; i++) {
        Surrounding item = world_physics.forces[i];
        add_force(f, item);
    }
}

void query_world_colliders(inout Sweep s) {
    Probe probe = Probe(LocalFrame(mat3(0.0), mat3(0.0), vec3(0.0)), vec3(0.0), vec3(0.0), vec3(0.0));
    Surface surface = Surface(vec3(0.0), 0.0, 0.0);
    Material material = Material(0.0, 0.0, false, false);
    int face = 0;
    for (uint i = 0u; i < world_physics.collider_count; i += uint(face == 0)) {
        Surrounding item = world_physics.colliders[i];
        int faces = face_of(s, item, face, probe, surface, material);
        add_contact(s, probe, surface, material);
        face = face + 1 < faces ? face + 1 : 0;
    }
}
