void run_update(inout Particle p, Row row, vec3 base, float dt) {}
