#include "generated/shapes.glsl"

Launch launch_of(Particle p, Row row) { return read_launch(p, row, emitter.launch, 0.0); }

void pick_point(inout Particle p, Row row, vec3 u, out vec3 position, out vec3 outward) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, emitter.shape, 0.0, values);
    on_shape(p, row, values, u, position, outward);
}
