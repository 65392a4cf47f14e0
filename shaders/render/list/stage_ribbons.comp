// Stages the segment from each control point to the one before it, if it shows.
// work.xy: the spans of the list, and the first of this dispatch.
#define CONTROL_POINT_ACCESS readonly
#define BINDING_CONTROL_POINTS BINDING_COUNTS
#include "render/look.glsl"
#include "render/list/staging.glsl"
#include "render/strips/ribbon_point.glsl"
#include "render/strips/strip.glsl"

layout(local_size_x = GROUP_THREADS) in;
STORAGE(BINDING_SPANS, readonly, RibbonSpan, spans);

#ifdef MATERIALS
STORAGE(BINDING_CONTROL_POINTS, readonly, uvec4, kept_materials);

void copy_material(uint number, uint vectors, uint address) {
    uint kept = work.x * PAGE_SLOTS * (CONTROL_POINT_BYTES / 16u) + READ(spans, number / PAGE_SLOTS).materials;
    for (uint i = 0u; i < vectors; i++)
        stage(address + i, READ(kept_materials, kept + number % PAGE_SLOTS * vectors + i));
}
#endif

// How far a ribbon strip's oldest control point has slid towards the next. It arrives as it dies, so the tail does not
// jump.
float slide_of(uint oldest) {
    float left = max(linked_point(oldest).life_left, 0.0),
          gap = linked_point(linked_point(oldest).newer).life_left - left;
    return left < gap ? 1.0 - left / gap : 0.0;
}

void corners_at(uint number, bool is_older_end, Row row, uint style, out StripVertex corners[2]) {
    ControlPoint control_point = linked_point(number);

    uint oldest = control_point.oldest, second = linked_point(oldest).newer;
    float slide = slide_of(oldest), start = slide * linked_point(second).reached,
          end = uintBitsToFloat(linked_point(oldest).strip_length);
    vec3 tail = mix(linked_point(oldest).position, linked_point(second).position, slide);
    if (number == oldest) {
        control_point.position = tail;
        control_point.reached = start;
        control_point.axis = mix(control_point.axis, linked_point(second).axis, slide);
        control_point.arc_length = mix(control_point.arc_length, linked_point(second).arc_length, slide);
        control_point.color = mix(control_point.color, linked_point(second).color, slide);
        control_point.size = mix(control_point.size, linked_point(second).size, slide);
    }

    Joint joint;
    joint.is_older_end = is_older_end;
    joint.position = control_point.position;
    joint.newer = linked_point(control_point.newer == NO_CONTROL_POINT ? number : control_point.newer).position;
    joint.older = number == oldest || number == second ? tail : linked_point(control_point.older).position;
    joint.axis = control_point.axis;
    joint.spacing = number == oldest ? linked_point(second).reached : control_point.reached / float(number - oldest);
    joint.arc_length = has(KEEPS_ARC_LENGTH) ? control_point.arc_length : control_point.reached;
    joint.along = clamp((end - control_point.reached) / max(end - start, 1e-20), 0.0, 1.0);

    Look look = Look(control_point.size, vec3(1.0), 1.0, control_point.min_pixels, vec3(0.0), control_point.color,
                     control_point.intensity, control_point.frames, 0.0, control_point.depth_fade,
                     control_point.near_fade, control_point.fade, control_point.light_wrap, 0.0);
    strip_vertices(joint, look, new_particle(row, control_point.id), row, style, row.head.texture_levels.x, corners);
#ifdef MATERIALS
    // Its material slides too: this is the share of the older particle's.
    if (has_material() && number == oldest) corners[0].fades.y = corners[1].fades.y = 1.0 - slide;
#endif
}

void main() {
    uint number = work.y * PAGE_SLOTS + THREAD;
    if (number / PAGE_SLOTS >= work.x || linked_point(number).older == NO_CONTROL_POINT) return;
    PageJob job = PageJob(0u, 0u, READ(spans, number / PAGE_SLOTS).position, READ(spans, number / PAGE_SLOTS).detail);
    Row row = open_row(linked_point(number).row);
    StripVertex ends[4], corners[2];
    uint beyond = ~0u, address;
    for (uint end = 0u; end < 2u; end++) {
        corners_at(end == 0u ? number : linked_point(number).older, end == 1u, row,
                   emitter.style | texture_slot_bits(job), corners);
        ends[2u * end] = corners[0];
        ends[2u * end + 1u] = corners[1];
        beyond &= sides_beyond(clip_of(corners[0])) & sides_beyond(clip_of(corners[1]));
    }
    uint vectors = material_vectors(row);
    if (beyond != 0u || !claim(job, number % PAGE_SLOTS, 4u * VERTEX_VECTORS + 2u * vectors, address)) return;
    uint materials = address + 4u * VERTEX_VECTORS;
    for (uint i = 0u; i < 4u; i++) stage_vertex(address + i * VERTEX_VECTORS, ends[i], materials);
#ifdef MATERIALS
    copy_material(number, vectors, materials);
    copy_material(linked_point(number).older, vectors, materials + vectors);
#endif
    mark(job, number % PAGE_SLOTS, MARK_DRAWN, address, 0u);
}
