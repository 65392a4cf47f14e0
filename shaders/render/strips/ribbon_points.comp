// Places a control point for each slot of the ribbons' pages. work: spans, the slab that is bound.
#define CONTROL_POINT_ACCESS writeonly
#include "render/look.glsl"
#include "render/strips/ribbon_point.glsl"
#include "render/strips/ribbon_columns.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Spans { RibbonSpan spans[]; };

// Makes the newest particle stand for one that is born now.
void move_to_emitter(inout Particle p, Row row, Page page, inout vec3 axis) {
    p.key = particle_key(row.head.seed, ++p.id);
    p.age = p.age_rest = 0.0;
    p.age_seconds = 0u;
    CoordinateFrame frame = emitter_frame(p, row);
    mat3 basis = p.local ? mat3(1.0) : basis_of(frame.axes);
    p.position = basis * head_offset(p, row);
    if (!p.local) p.position += vec3(frame.origin - page.origin) + shift_of(frame.axes);
#ifdef RIBBON_AXIS
    axis = basis * head_axis(p, row);
#endif
}

void main() {
    uint number = gl_GlobalInvocationID.x, slot = number % PAGE_SLOTS;
    if (number / PAGE_SLOTS >= work.x) return;
    RibbonSpan span = spans[number / PAGE_SLOTS];
    if (span.page >> SLAB_BITS != work.y) return;
    uint index = span.page % (1u << SLAB_BITS);
    Source source = open_page(index);
    bool is_head = span.is_head != 0u;
    control_points[number].ribbon_strip = NO_CONTROL_POINT;
    control_points[number].older = NO_CONTROL_POINT;
    if (slot >= source.page.filled || is_head && slot + 1u != source.page.filled) return;

    Row row = rows[source.page.row];
    Particle p;
    if (!read_particle(source, slot, row, p) && !is_head) return;
    vec3 axis = vec3(0.0, 1.0, 0.0);
#ifdef RIBBON_AXIS
    for (uint i = 0u; i < 3u; i++) axis[i] = uintBitsToFloat(COLUMN(RIBBON_ACROSS + i));
    // It was born before a reload gave the ribbon an axis.
    if (axis == vec3(0.0)) axis = (p.local ? mat3(1.0) : basis_of(emitter_frame(p, row).axes)) * head_axis(p, row);
#endif
    if (is_head) move_to_emitter(p, row, source.page, axis);
    Placement placement = place_page(source.page, row);
    Look look;
    if (!apply_look(p, row, placement, look)) return;
#ifndef ALIGN_VERTICAL
    axis = mat3(placement.to_eye) * axis;
#endif
    control_points[number] =
        ControlPoint((placement.to_eye * vec4(p.position, 1.0)).xyz, is_head ? span.ribbon_strip : COLUMN(RIBBON_STRIP),
                     axis, is_head ? span.arc_length : uintBitsToFloat(COLUMN(RIBBON_ARC_LENGTH)), look.color,
                     look.frames, look.size, look.intensity, look.min_pixels, look.depth_fade, look.near_fade,
                     placement.fade, p.birth_values[BIRTH_VALUE_LIFETIME] - p.age, source.page.row, p.id,
                     NO_CONTROL_POINT, NO_CONTROL_POINT, number, 0.0, 0u);
}
