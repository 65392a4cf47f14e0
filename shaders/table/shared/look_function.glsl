void run_look(inout Particle p, Row row, vec3 base) {}
