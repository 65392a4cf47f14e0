// For world_physics.comp: what an emitter's own code would give.
void gather_forces(inout Forces f, Particle p, Row row) {
    f.acceleration = vec3(given.acceleration[0], given.acceleration[1], given.acceleration[2]);
    f.drag = given.drag;
}

float radius_of(Particle p, Row row) { return given.radius; }
vec3 carry_of(Particle p, Row row, ivec3 origin, vec3 position) { return vec3(0.0); }
void query_colliders(inout Sweep s, Particle p, Row row) {}
