// Places a control point for each slot of the ribbons' pages. A job's position is its span. work.z: the vec4s of all
// control points.
#define HAS_NO_POSE
#define PLACES_CONTROL_POINTS
#define CONTROL_POINT_ACCESS writeonly
#define BINDING_CONTROL_POINTS BINDING_STAGED
#include "render/look.glsl"
#include "storage/page_jobs.glsl"
#include "render/strips/ribbon_point.glsl"
#include "render/strips/ribbon_columns.glsl"

// Their materials are kept after the control points, as they will be staged.
#define STAGES
#include "render/list/staged.glsl"
#include "render/materials/staging.glsl"

STORAGE(BINDING_LISTS, readonly, RibbonSpan, spans);

// Makes the newest particle stand for one that is born now, and gives the way that the ribbon's width lies there.
vec3 move_to_emitter(inout Particle p, Row row, Page page) {
    p.key = particle_key(row.head.seed, ++p.id);
    p.age = p.age_rest = 0.0;
    p.age_seconds = 0u;
    Strip strip = read_strip(p, row, emitter.strip, 0.0);
    CoordinateFrame frame = own_frame(row);
    mat3 basis = p.local ? mat3(1.0) : basis_of(frame.axes);
    p.position = basis * strip.head_offset;
    if (!p.local) p.position += vec3(frame.origin - page.origin) + shift_of(frame.axes);
    return basis * strip.head_axis;
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    uint slot = FIRST_SLOT, number = job.position * PAGE_SLOTS + slot;
    RibbonSpan span = READ(spans, job.position);
    Source source = open_page(job.page);
    bool is_head = span.is_head != 0u;
    forget_control_point(number);
    if (slot >= source.page.filled || is_head && slot + 1u != source.page.filled) return;

    Row row = open_row(job.row);
    Particle p;
    if (!read_particle(source, slot, row, p) && !is_head) return;
    vec3 axis = vec3(0.0, 1.0, 0.0);
    if (has(HAS_RIBBON_AXIS))
        axis = uintBitsToFloat(uvec3(COLUMN(RIBBON_ACROSS), COLUMN(RIBBON_ACROSS + 1u), COLUMN(RIBBON_ACROSS + 2u)));
    // A particle has no axis if it was born before a reload gave the ribbon one.
    if (is_head || axis == vec3(0.0)) {
        Particle head = p;
        vec3 head_axis = move_to_emitter(head, row, source.page);
        if (has(HAS_RIBBON_AXIS)) axis = head_axis;
        if (is_head) p = head;
    }
    Placement placement = place_page(source.page, row);
    Look look;
    if (!apply_look(p, row, placement, look)) return;
    if (!is_styled(emitter.style, ALIGN_VERTICAL)) axis = mat3(placement.to_eye) * axis;
    uint material = work.z + span.materials + slot * material_vectors(row);
    WRITE_VECTORS_FROM(material);
    stage_material(material, span.position, p, row, placement, unfaded(look));
    ControlPoint point =
        ControlPoint(seen_from_eye(placement, p.position), is_head ? span.ribbon_strip : COLUMN(RIBBON_STRIP), axis,
                     is_head ? span.arc_length : uintBitsToFloat(COLUMN(RIBBON_ARC_LENGTH)), look.color, look.frames,
                     look.size, look.intensity, look.min_pixels, look.depth_fade, look.near_fade, look.fade,
                     look.light_wrap, p.birth_values[BIRTH_VALUE_LIFETIME] - p.age, job.row, p.id, NO_CONTROL_POINT,
                     NO_CONTROL_POINT, number, 0.0, 0u, 0u, 0u);
    WRITE_SECOND(control_points, number, point);
}
