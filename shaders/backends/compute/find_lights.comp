// Finds the brightest particles of each instance of an emitter. A page job's position is the first of the instance's
// lights, and its detail is the page's number in the instance. work.z: one of the FIND_ passes.
//
// A list of the greatest numbers is kept by atomics: each place keeps the greater of two numbers, and hands the lesser
// on. The result does not depend on the order of the threads. The first pass lists brightnesses, the second lists the
// oldest particles that have each, and the third lets those particles fill their places.
#include "lights/particle_light.glsl"

STORAGE(BINDING_TOTALS, coherent, ParticleLight, lights);

// A read is far quicker than an atomic, and a place's number never falls.
#define HAND_ON(place, number) \
    if (number > place) number = min(number, atomicMax(place, number))

bool has_chosen_page(PageJob job) {
    bool found = false;
    for (uint i = job.position; i < job.position + emitter.most_lights; i++)
        found = found || ~lights[i].seniority / PAGE_SLOTS == job.detail;
    return found;
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Source source = open_page(job.page);
    Row row = open_row(job.row);
    if (FIRST_SLOT >= source.page.filled || row.head.scale <= 0.0) return;
    if (work.z == FIND_LIGHT && !has_chosen_page(job)) return;
    ParticleLight light;
    if (!find_light(job, source, row, light)) return;

    uint end = job.position + emitter.most_lights, brightness = light.brightness, seniority = light.seniority;
    if (brightness < max(lights[end - 1u].brightness, 1u)) return;
    for (uint i = job.position; i < end; i++) {
        if (work.z == FIND_BRIGHTNESS) {
            HAND_ON(lights[i].brightness, brightness);
        } else if (work.z == FIND_SENIORITY && lights[i].brightness == brightness) {
            HAND_ON(lights[i].seniority, seniority);
        } else if (work.z == FIND_LIGHT && lights[i].seniority == seniority) {
            lights[i].origin = light.origin;
            lights[i].position = light.position;
            lights[i].color = light.color;
            lights[i].range = light.range;
        }
    }
}
