// The light that a particle gives. A page job's detail is the page's number in its instance.
#include "layout/particle_lights.glsl"
#include "render/look.glsl"
#include "storage/page_jobs.glsl"

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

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

// False if the thread's slot has no particle.
bool find_light(PageJob job, Source source, Row row, out ParticleLight light) {
    Particle p;
    if (!read_particle(source, FIRST_SLOT, row, p)) return false;
    light = light_of(p, row, source.page, place_page(source.page, row));
    light.seniority = ~(job.detail * PAGE_SLOTS + FIRST_SLOT);
    return true;
}
