#include "table/modules.glsl"

Body body_of(Particle p, Row row) { return read_body(p, row, emitter.body, life_of(p)); }
