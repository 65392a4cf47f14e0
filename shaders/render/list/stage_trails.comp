// Stages the corners of each trail that shows. An additive trail is splatted unless it has a long segment, or needs
// clipping.
#include "render/look.glsl"
#include "storage/page_jobs.glsl"
#include "render/list/staging.glsl"
#include "render/strips/trail_columns.glsl"
#include "render/strips/strip.glsl"

// With at most LONGEST pixels between corners, the areas in splat_trails.comp fit an int.
const float LONGEST = 100.0, FARTHEST = 1e6;

struct Trail {
    uint newest, count;
    float phase;
    vec4 tip;
};

// Point 0 is the tip, and the others are trail samples. The last of a full ring slides towards the one before it, so
// that the trail keeps its length, and has reached it when it is dropped.
vec4 point_of(Particle p, Trail trail, uint point) {
    if (point == 0u) return trail.tip;
    vec4 trail_sample = read_trail_sample(p, trail_sample_column(trail.newest, point - 1u));
    if (point < TRAIL_SAMPLES) return trail_sample;
    return mix(trail_sample, read_trail_sample(p, trail_sample_column(trail.newest, point - 2u)), trail.phase);
}

// `pair` and `before` are the places on screen of two corners, and of the two before them.
bool is_short(vec4 pair, vec4 before) {
    vec4 low = min(pair, before), high = max(pair, before);
    vec2 span = max(high.xy, high.zw) - min(low.xy, low.zw);
    return all(lessThanEqual(span, vec2(min(view.splat_limit, LONGEST)))) && all(lessThan(abs(pair), vec4(FARTHEST)));
}

// The radius of a ball round its head that holds all of a trail. A mitre reaches up to twice the width from its joint.
float radius_of(Particle p, Row row, Look look, vec3 head, mat3 basis) {
    Strip strip = read_strip(p, row, emitter.strip, 0.0);
    float extent = trail_extent(p, basis), pixel = pixel_at(head) + extent / view.pixels_per_unit.y;
    float width = abs(has(HAS_TRAIL_WIDTH) ? strip.width : look.size) * strip.greatest_width_factor * row.head.scale;
    return extent + 2.0 * max(has(SIZE_IN_PIXELS) ? width * pixel : width, max(look.min_pixels, 2.0) * pixel);
}

void stage_trail(PageJob job, uint slot, Particle p, Row row, Placement placement, Look look) {
    Trail trail = Trail(COLUMN(TRAIL_NEWEST), min(COLUMN(TRAIL_COUNT), TRAIL_SAMPLES),
                        uintBitsToFloat(COLUMN(TRAIL_PHASE)), read_trail_sample(p, TRAIL_TIP));
    if (trail.count == 0u) return;
    mat3 basis = mat3(placement.to_eye);
    vec3 head = seen_from_eye(placement, p.position);
    if (!may_show(head, 0.0) && !may_show(head, radius_of(p, row, look, head, basis))) return;
    float span = min(trail.phase + float(trail.count - 1u), float(TRAIL_SAMPLES - 1u));
    uint style = emitter.trail_style | texture_slot_bits(job), address, beyond = ~0u;
    uint corner_vectors = 2u * emitter.trail_points * VERTEX_VECTORS;
    if (!claim(job, slot, corner_vectors + material_vectors(row), address)) return;
    stage_material(address + corner_vectors, job.position, p, row, placement, unfaded(look));
    look.frames = vec3(0.0);

    Joint joint;
    joint.is_older_end = false;
    joint.axis = is_styled(style, ALIGN_GROUND) ? basis[1] : vec3(0.0, 1.0, 0.0);
    joint.spacing = (trail.tip.w - point_of(p, trail, trail.count).w) / float(trail.count);
    bool splats = (job.position & STAGE_SPLATS) != 0u;
    vec4 own = trail.tip, newer = own, before = vec4(0.0);
    for (uint point = 0u; point < emitter.trail_points; point++) {
        vec4 older = point_of(p, trail, min(point + 1u, trail.count));
        joint.position = head + basis * (own.xyz - trail.tip.xyz);
        joint.newer = head + basis * (newer.xyz - trail.tip.xyz);
        joint.older = head + basis * (older.xyz - trail.tip.xyz);
        joint.arc_length = own.w;
        joint.along =
            point == 0u ? 0.0 : min((trail.phase + float(min(point, trail.count) - 1u)) / max(span, 1e-9), 1.0);
        if (point < trail.count) newer = own;
        own = older;
        if (!KEEPS_VECTORS(address + 2u * point * VERTEX_VECTORS, 2u * VERTEX_VECTORS)) {
            beyond = 0u;
            continue;
        }
        StripVertex corners[2];
        strip_vertices(joint, look, p, row, style, row.head.texture_levels.y, corners);

        vec4 a = clip_of(corners[0]), b = clip_of(corners[1]), pair = vec4(on_screen(a), on_screen(b));
        beyond &= sides_beyond(a) & sides_beyond(b);
        splats = splats && is_in_depth_range(a) && is_in_depth_range(b) && is_short(pair, point == 0u ? pair : before);
        before = pair;
        REPEAT_2(i, stage_vertex(address + (2u * point + i) * VERTEX_VECTORS, corners[i], address + corner_vectors));
    }
    if (beyond == 0u) mark(job, slot, splats ? MARK_NARROW : MARK_DRAWN, address, sort_key(p, head));
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Source source = open_page(job.page);
    Row row = open_row(job.row);
    Placement placement = place_page(source.page, row);
    Particle p;
    Look look;
    if (FIRST_SLOT < source.page.filled && read_particle(source, FIRST_SLOT, row, p) &&
        apply_look(p, row, placement, look))
        stage_trail(job, FIRST_SLOT, p, row, placement, look);
}
