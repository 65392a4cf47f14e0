// Works out a stateless emitter's particles from their births. Its pages are only numbers: each run has the next few.
#include "library/particle.glsl"

vec4 born_param(Particle p, vec4 now, uint column, bool is_vector) { return now; }

#include "table/record.glsl"
#include "library/orientation.glsl"
#include "simulate/motion.glsl"
#include "simulate/launch.glsl"

uniform uvec3 work;

STORAGE(BINDING_PAGES, readonly, StatelessRun, runs);

#include "simulate/given_in_runs.glsl"

struct Source {
    Page page;
    uint row; // its address
    StatelessRun run;
    uint first; // the number in the run of the page's first particle
    uvec4 given_looks;
};

Source open_page(uint index) {
    uint low = 0u;
    for (uint span = LENGTH(runs, STATELESS_RUN_VECTORS); span > 1u; span -= span / 2u) {
        if (READ(runs, low + span / 2u).page <= index) low += span / 2u;
    }
    Source source;
    source.run = READ(runs, low);
    source.first = (index - source.run.page) * PAGE_SLOTS;
    source.row = source.run.row;
    source.given_looks = open_given(low);
    source.page.filled = min(source.run.count - source.first, PAGE_SLOTS);
    source.page.origin = source.run.frame.origin;
    return source;
}

// As it was born, but for its age.
Particle newborn(Source source, uint slot, Row row) {
    StatelessRun run = source.run;
    float younger = float(source.first + slot) * run.interval;
    Particle p = new_particle(row, run.id + source.first + slot);
    p.age = max(0.0, (float(run.seconds) - younger) + run.fraction);
    p.age_seconds = run.seconds - uint(younger);
    p.age_rest = run.fraction - fract(younger);
    p.given_looks = source.given_looks;
    launch(p, row, run.frame, vec3(0.0), run.extra_velocity);
    return p;
}

// False if it is dead.
bool read_particle(Source source, uint slot, Row row, out Particle p) {
    p = newborn(source, slot, row);
    move(p, row, page_frame_of(source.page.origin, row), p.age);
    return !has_ended(p);
}

// Whether one that `newborn` has given is alive, with no need to move it.
bool counts_as_living(Particle p) {
#ifdef HAS_CODE
    p.killed = p.killed || !is_finite(p.position + p.velocity);
#endif
    return !p.killed && !outlived(p);
}
