// Moves particles between their pages and the Particle that generated code works on.
// The compiler drops every load whose value goes unused, so a pass pays only for what it reads.
#include "library/particle.glsl"
#include "storage/pages.glsl"

layout(std430, binding = BINDING_ROWS) restrict readonly buffer Rows { Row rows[]; };

#include "storage/columns.glsl"

// The emitter's clock, as the page's birth times count it.
float clock_of(Page page, Row row) { return float(int(row.head.seconds - page.epoch)) + row.head.fraction; }

Particle load_particle(uint index, uint slot, uvec4 place, uvec4 motion, Page page, Row row) {
    Particle p = new_particle(row, motion.w);
    p.position = uintBitsToFloat(place.xyz);
    p.velocity = uintBitsToFloat(motion.xyz);
    p.age = max(0.0, clock_of(page, row) - uintBitsToFloat(place.w));
    p.age_seconds = row.head.seconds - page.epoch - uint(int(floor(uintBitsToFloat(place.w))));
    p.age_rest = row.head.fraction - fract(uintBitsToFloat(place.w));
    p.local = IS_LOCAL(page);
    load_birth_values(p, index, slot, page);
    return p;
}
