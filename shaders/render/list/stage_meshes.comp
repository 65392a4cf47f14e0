// Stages the place, the attitude and the material of each mesh that may show.
#include "render/look.glsl"
#include "library/attitude.glsl"
#include "library/asset_buffer.glsl"
#include "storage/page_jobs.glsl"
#include "render/list/staging.glsl"
#include "render/materials/colors.glsl"

// Whether a box is so small that it lies between the centres of pixels, and so would colour none. `half_axes` lead from
// its centre to its faces. The rasterizer may move a vertex by up to SNAP pixels.
bool misses_pixels(vec3 center, mat3 half_axes) {
    const float SNAP = 1.0 / 16.0;
    vec4 clip = view.to_clip * vec4(center, 1.0);
    mat3x4 axes = mat3x4(view.to_clip) * half_axes;
    vec2 reach = vec2(0.0);
    float nearest = clip.w;
    REPEAT_3(i, reach += abs(axes[i].xy - clip.xy / clip.w * axes[i].w));
    REPEAT_3(i, nearest -= abs(axes[i].w));
    reach = reach / nearest * 0.5 * view.size + SNAP;
    return view.is_multisampled == 0u && nearest > 0.0 && any(greaterThan(abs(fract(on_screen(clip)) - 0.5), reach));
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Source source = open_page(job.page);
    Row row = open_row(job.row);
    Placement placement = place_page(source.page, row);
    uint slot = FIRST_SLOT;
    if (slot >= source.page.filled) return;
    BEGIN_SLOTS {
        Particle p;
        Look look;
        if (!read_particle(source, slot, row, p) || !apply_look(p, row, placement, look)) SKIP_SLOT;
        vec3 center = seen_from_eye(placement, p.position);
        shrink_cutout(look, dot(center, view.forward));
        vec3 size = look.scale * (look.size * row.head.scale);
        mat3 attitude = mesh_axes(p, placement);
        // One that is flattened along a single axis still shows.
        if (dot(vec3(greaterThan(size, vec3(0.0))), vec3(1.0)) < 2.0 || !is_finite(attitude * size)) SKIP_SLOT;

        vec3 origin = center - attitude * (look.pivot * size), reach = mesh_reach(emitter.mesh) * size;
        mat3 half_axes = mat3(attitude[0] * reach.x, attitude[1] * reach.y, attitude[2] * reach.z);
        uint address;
        // A sheared frame may stretch the mesh by up to the root of 3.
        if (!may_show(origin, 1.74 * length(reach)) || misses_pixels(origin, half_axes) ||
            !claim(job, slot, MESH_VECTORS + material_vectors(row), address))
            SKIP_SLOT;
        stage(address, uvec4(floatBitsToUint(origin), emitter.style | texture_slot_bits(job)));
        stage(address + 1u, floatBitsToUint(color_to_stage(look, 1.0)));
        stage(address + 2u, floatBitsToUint(vec4(look.frames, row.head.texture_levels.x)));
        REPEAT_3(i, stage(address + 3u + i, floatBitsToUint(vec4(attitude[i], size[i]))));
        stage(address + 6u, floatBitsToUint(vec4(fades_of(look), look.light_wrap, 0.0)));
        stage_material(address + MESH_VECTORS, job.position, p, row, placement, look);
        mark(job, slot, MARK_DRAWN, address, sort_key(p, center));
    }
    END_SLOTS(slot, source.page.filled);
}
