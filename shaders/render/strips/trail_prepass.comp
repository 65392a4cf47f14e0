// Computes the corners of a chunk's trails. work.y: whether they are to be splatted.
#define DRAWS_TRAILS
#include "render/look.glsl"
#include "render/strips/trail_columns.glsl"
#include "render/strips/strip.glsl"
#define PREPASS_TYPE StripVertex
#include "render/prepass_kernel.glsl"

struct Trail {
    uint index, slot;
    uint newest, count;
    float phase;
    vec4 tip;
};

// Point 0 is the tip, and the others are trail samples. The last of a full ring slides towards the one before it, so
// that the trail keeps its length, and has reached it when it is dropped.
vec4 point_of(Trail trail, uint point) {
    if (point == 0u) return trail.tip;
    vec4 trail_sample = read_trail_sample(trail.index, trail.slot, trail_sample_column(trail.newest, point - 1u));
    if (point < TRAIL_SAMPLES) return trail_sample;
    return mix(trail_sample, read_trail_sample(trail.index, trail.slot, trail_sample_column(trail.newest, point - 2u)),
               trail.phase);
}

bool find_corner(uint number, uint corner, out StripVertex vertex) {
    uint slot = number % PAGE_SLOTS;
    Source source;
    if (!find_listed(prepass_chunk.first + number / PAGE_SLOTS, slot, source) || slot >= source.page.filled)
        return false;
    uint index = source.index;
    Row row = rows[source.page.row];
    Placement placement = place_page(source.page, row);
    Particle p;
    Look look;
    if (!read_particle(source, slot, row, p) || !apply_look(p, row, placement, look)) return false;
    Trail trail = Trail(index, slot, COLUMN(TRAIL_NEWEST), min(COLUMN(TRAIL_COUNT), TRAIL_SAMPLES),
                        uintBitsToFloat(COLUMN(TRAIL_PHASE)), read_trail_sample(index, slot, TRAIL_TIP));
    if (trail.count == 0u) return false;

    uint point = min(corner / 2u, trail.count);
    mat3 basis = mat3(placement.to_eye);
    vec3 head = (placement.to_eye * vec4(p.position, 1.0)).xyz;
    vec4 own = point_of(trail, point);
    float span = min(trail.phase + float(trail.count - 1u), float(TRAIL_SAMPLES - 1u));
    Joint joint;
    joint.position = head + basis * (own.xyz - trail.tip.xyz);
    joint.newer = head + basis * (point_of(trail, max(point, 1u) - 1u).xyz - trail.tip.xyz);
    joint.older = head + basis * (point_of(trail, min(point + 1u, trail.count)).xyz - trail.tip.xyz);
#ifdef ALIGN_GROUND
    joint.axis = basis[1];
#else
    joint.axis = vec3(0.0, 1.0, 0.0);
#endif
    joint.spacing = (trail.tip.w - point_of(trail, trail.count).w) / float(trail.count);
    joint.arc_length = own.w;
    joint.along = point == 0u ? 0.0 : min((trail.phase + float(point - 1u)) / max(span, 1e-9), 1.0);
    vertex = strip_vertex(joint, float(corner & 1u) - 0.5, look, p, row, placement.fade);
    return true;
}

void main() {
    uint number = gl_GlobalInvocationID.x, trails = pages_in_chunk() * PAGE_SLOTS;
    if (number == 0u) {
        write_command(prepass_chunk.corners, work.y != 0u ? 0u : trails);
        command[TRAILS_WORD] = trails;
    }
    if (number / prepass_chunk.corners >= trails) return;
    StripVertex vertex;
    if (find_corner(number / prepass_chunk.corners, number % prepass_chunk.corners, vertex)) {
        prepass[number] = vertex;
    } else {
        prepass[number].clip = NOWHERE;
    }
}
