// Gives each slot of the emitters that give light a candidate, and a pair for passes/merge_sort.frag. A page job's
// position is the first of its instance's lights. passes/pick_lights.frag then takes the brightest.
#include "lights/particle_light.glsl"

// For each light: the first candidate of its instance, the end of those, and its own rank among them.
STORAGE(BINDING_RANKS, readonly, uvec4, ranks);

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Source source = open_page(job.page);
    Row row = open_row(job.row);
    uvec2 range = READ(ranks, job.position).xy;
    uint candidate = range.x + job.detail * PAGE_SLOTS + FIRST_SLOT, brightness = 0u;
    ParticleLight light;
    if (FIRST_SLOT < source.page.filled && row.head.scale > 0.0 && find_light(job, source, row, light)) {
        brightness = light.brightness;
        WRITE_FIRST(candidates, candidate, light);
    }
    WRITE_SECOND(pairs, candidate, uvec4(~brightness, candidate, range));
}
