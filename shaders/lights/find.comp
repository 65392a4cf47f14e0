// Finds the brightest particles of each instance of an emitter. A page job's position is the first of the instance's
// lights, and its detail is the page's number in the instance. work.z: one of the FIND_ passes.
//
// A list of the greatest numbers is kept by atomics: each place keeps the greater of two numbers, and hands the lesser
// on. The result does not depend on the order of the threads. The first pass lists brightnesses, the second lists the
// oldest particles that have each, and the third lets those particles fill their places.
#include "layout/particle_lights.glsl"
#include "render/look.glsl"
#include "storage/page_jobs.glsl"

layout(std430, binding = BINDING_TOTALS) restrict coherent buffer Lights { ParticleLight lights[]; };

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

// A read is far quicker than an atomic, and a place's number never falls.
#define HAND_ON(place, number) \
    if (number > place) number = min(number, atomicMax(place, number))

bool has_chosen_page(PageJob job) {
    bool found = false;
    for (uint i = job.position; i < job.position + emitter.most_lights; i++)
        found = found || ~lights[i].seniority / PAGE_SLOTS == job.detail;
    return found;
}

ParticleLight light_of(Particle p, Row row, Page page, Placement placement) {
    Look look = look_of(p, row, placement);
    Light given = read_light(p, row, emitter.light, 0.0);
    ParticleLight light = ParticleLight(page.origin, 0u, p.position, 0u, vec3(0.0), given.range);
    if (is_local(page)) {
        CoordinateFrame own = own_frame(row);
        light.origin = own.origin;
        light.position = basis_of(own.axes) * p.position + shift_of(own.axes);
    }
    float strength = max(given.intensity, 0.0) * max(look.intensity, 0.0) * clamp(look.color.a, 0.0, 1.0) * look.fade;
    light.color = min(to_linear(max(look.color.rgb, 0.0)) * strength, ENDLESS);
    bool is_whole = is_finite(light.position) && is_finite(look.color.rgb) &&
                    is_finite(vec3(look.color.a, look.intensity, light.range)) && is_finite(light.color);
    float brightness = dot(light.color, LUMINANCE);
    if (!p.killed && is_whole && light.range > 0.0 && brightness > 0.0) light.brightness = floatBitsToUint(brightness);
    return light;
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Source source = open_page(job.page);
    Row row = open_row(job.row);
    if (FIRST_SLOT >= source.page.filled || row.head.scale <= 0.0) return;
    if (work.z == FIND_LIGHT && !has_chosen_page(job)) return;
    Particle p;
    if (!read_particle(source, FIRST_SLOT, row, p)) return;
    ParticleLight light = light_of(p, row, source.page, place_page(source.page, row));
    light.seniority = ~(job.detail * PAGE_SLOTS + FIRST_SLOT);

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
