// Measures the bounds of instances, from where `look` leaves their particles. A page job's position is its instance's
// place in the list of origins, and in the list of bounds.
#include "layout/bounds.glsl"
#include "render/look.glsl"
#include "library/asset_buffer.glsl"
#include "storage/page_jobs.glsl"
#ifndef STATELESS
#include "render/strips/trail_columns.glsl"
#endif

STORAGE(BINDING_LISTS, readonly, ivec4, origins);

#include "backend/bounds.glsl"

// How far a particle's picture reaches from its position: in metres, and in pixels. `form` is the job's detail.
vec2 reach_of(Particle p, Row row, Look look, mat3 basis, uint form) {
    bool is_mesh = form == MEASURES_MESHES;
    float half_width = is_mesh ? length(mesh_reach(emitter.mesh)) : 0.7072;
    float size = abs(look.size) * max(max(look.scale.x, look.scale.y), is_mesh ? look.scale.z : 0.0) *
                 (half_width + length(look.pivot));
    float metres = look.stretch * length(basis * p.velocity);
    if (form == MEASURES_DECALS) {
        // As stage_decals.comp has its box.
        float aspect = max(look.aspect, 1e-30);
        size = abs(look.size) * max(look.scale.x, look.scale.z * aspect) * (half_width + length(look.pivot)) +
               abs(look.depth_fade) * look.scale.y / aspect;
    }
#ifndef STATELESS
    if (has(HAS_TRAIL | HAS_RIBBON)) {
        Strip strip = read_strip(p, row, emitter.strip, 0.0);
        // Where a param sets the factor, this is only a guess.
        float factor =
            strip.greatest_width_factor < ENDLESS ? strip.greatest_width_factor : max(abs(strip.width_factor), 1.0);
        size = max(size, abs(has(HAS_TRAIL_WIDTH) ? strip.width : look.size) * factor);
    }
    if (has(HAS_TRAIL)) metres = max(metres, trail_extent(p, basis));
#endif
    size *= row.head.scale;
    return has(SIZE_IN_PIXELS) ? vec2(metres, max(size, look.min_pixels)) : vec2(metres + size, look.min_pixels);
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Source source = open_page(job.page);
    Row row = open_row(job.row);
    Placement placement = place_page(source.page, row);
    mat3 basis = mat3(placement.to_eye);
    vec3 shift = vec3(source.page.origin - READ(origins, job.position).xyz);
    if (is_local(source.page))
        shift = vec3(own_frame(row).origin - READ(origins, job.position).xyz) + shift_of(own_frame(row).axes);

    vec3 low = vec3(ENDLESS), high = -low, least_velocity = low, greatest_velocity = high;
    vec2 reach = vec2(0.0);
    uint slot = FIRST_SLOT;
    if (slot >= source.page.filled) return;
    BEGIN_SLOTS {
        Particle p;
        if (!read_particle(source, slot, row, p)) SKIP_SLOT;
        Look look = look_of(p, row, placement);
        if (p.killed || !is_finite(p.position)) SKIP_SLOT;
        vec3 position = basis * p.position + shift;
        low = min(low, position);
        high = max(high, position);
        least_velocity = min(least_velocity, basis * p.velocity);
        greatest_velocity = max(greatest_velocity, basis * p.velocity);
        reach = max(reach, reach_of(p, row, look, basis, job.detail));
    }
    END_SLOTS(slot, source.page.filled);
    if (high.x == -ENDLESS) return;
    raise_bounds(job.position, -low, high, -least_velocity, greatest_velocity, reach);
}
