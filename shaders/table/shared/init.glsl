void run_init(inout Particle p, Row row, CoordinateFrame born_in, float dt) {}
