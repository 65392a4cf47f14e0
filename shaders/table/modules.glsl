// The forces and colliders of a shared kernel: the emitter's own, from its table, and with WITH_COLLIDERS, then the
// world's. Each heavy function has one call, in a real loop, which keeps the kernel quick to compile.
#include "layout/world_physics.glsl"

// In place of a frame's place in the row.
const uint WORLD_FRAME = ~0u;

struct Clock {
    uint seconds;
    float fraction;
};

#include "generated/forces.glsl"

#ifdef WITH_COLLIDERS
layout(std140, binding = UNIFORM_WORLD_PHYSICS) uniform WorldPhysicsBlock { WorldPhysics world_physics; };
#endif

Surrounding read_module(Particle p, Row row, uint first, uint number) {
    uint address = first + number * (1u + RECORD_VECTORS);
    uvec4 head = table_words(row, address);
    Surrounding module;
    read_record(p, row, address, 0.0, module.values);
    module.now = module.before = world_frame();
    if (head.y != WORLD_FRAME) {
        module.now = row_frame(row, head.y);
        module.before = row_frame(row, head.z);
    }
    return module;
}

Point anchor_of(Surrounding module) { return Point(ivec3(module.values[0].xyz), module.values[1].xyz); }

void gather_forces(inout Forces f, Particle p, Row row) {
    uint count = emitter.force_count;
#ifdef WITH_COLLIDERS
    count += world_physics.force_count * row.head.feels_world;
#endif
    for (uint i = 0u; i < count; i++) {
        Surrounding force;
        Clock clock = Clock(row.head.seconds, row.head.fraction);
#ifdef WITH_COLLIDERS
        if (i >= emitter.force_count) {
            force = world_physics.forces[i - emitter.force_count];
            clock = Clock(world_physics.seconds, world_physics.fraction);
        } else
#endif
            force = read_module(p, row, emitter.forces, i);
        LocalFrame local_frame = LocalFrame(mat3(1.0), mat3(1.0), vec3(0.0));
        vec3 point = vec3(0.0);
#ifndef PLAIN
        if (force_has_anchor(force.values))
            point = place_force(f, force.before, force.now, anchor_of(force), local_frame);
#endif
        add_force(f, force.values, force.now, local_frame, point, clock);
    }
}

#ifdef WITH_COLLIDERS
#include "simulate/physics/collision.glsl"
#include "generated/colliders.glsl"

void query_colliders(inout Sweep s, Particle p, Row row) {
    int face = 0;
    uint count = emitter.collider_count + world_physics.collider_count * row.head.feels_world;
    for (uint i = 0u; i < count; i += uint(face == 0)) {
        Surrounding collider;
        if (i < emitter.collider_count) {
            collider = read_module(p, row, emitter.colliders, i);
        } else {
            collider = world_physics.colliders[i - emitter.collider_count];
        }
        Point anchor = anchor_of(collider);
        if (!collider_has_anchor(collider.values)) {
            collider.now = collider.before = world_frame();
            anchor = Point(s.origin, vec3(0.0));
        }
        Probe probe = probe_of(s, collider.before, collider.now, anchor);
        Surface surface;
        int faces = find_surface(s, collider.values, face, probe, surface);
        add_contact(s, probe, surface, material_of(collider.values));
        face = face + 1 < faces ? face + 1 : 0;
    }
}
#endif
