// Gives birth to the children of one channel's jobs. When it opens a page, it marks the slots that have no child yet as
// dead. work: entries in the list of reserved pages, the slab that is bound, child jobs.
#define STORES_BIRTH_VALUES
#define PAGE_ACCESS writeonly
#include "layout/children.glsl"
#include "storage/storage.glsl"
#include "simulate/launch.glsl"
#include "storage/counts.glsl"
#include "simulate/newborn.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer ChildJobs { ChildJob child_jobs[]; };
layout(std430, binding = BINDING_LISTS) restrict readonly buffer Entries { uint entries[]; };
layout(std430, binding = BINDING_RECORDS) restrict readonly buffer Records { TriggerRecord records[]; };

uint child_job_of(uint entry) {
    uint low = 0u;
    for (uint span = work.z; span > 1u; span -= span / 2u) {
        if (child_jobs[low + span / 2u].first_entry <= entry) low += span / 2u;
    }
    return low;
}

uint record_of(ChildJob child_job, uint first_child, uint child) {
    uint low = child_job.first_record;
    for (uint span = child_job.end_record - low; span > 1u; span -= span / 2u) {
        if (records[low + span / 2u].first - first_child <= child) low += span / 2u;
    }
    return low;
}

// The least turn that takes `from` to `to`, which are unit vectors.
mat3 turn_between(vec3 from, vec3 to) {
    vec3 halfway = from + to;
    if (dot(halfway, halfway) < 1e-6)
        halfway = cross(from, abs(from.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0));
    halfway = normalize(halfway);
    return (mat3(1.0) - 2.0 * outerProduct(halfway, halfway)) * (mat3(1.0) - 2.0 * outerProduct(from, from));
}

// Sets `parent`, and gives the frame that a record's child is born in.
CoordinateFrame meet_parent(TriggerRecord record, float number, Page page, Row row) {
    CoordinateFrame own = OWN_FRAME;
    bool is_trail = (record.flags & IS_ALONG_PATH) != 0u;
    vec3 position = record.position + (is_trail ? record.normal * number : vec3(0.0));
    parent = Parent(position + vec3(record.origin - page.origin), record.velocity, is_trail ? vec3(0.0) : record.normal,
                    record.color, record.size, record.age, unending(record.lifetime), record.id,
                    (record.flags & GIVES_SIZE) != 0u ? record.size * record.size_share : -1.0);
    mat3 basis = basis_of(own.axes);
#ifdef HAS_LOCAL
    if (page.local != 0u) {
        mat3 to_local = inverse_of(basis);
        parent.position = to_local * (position - shift_of(own.axes) + vec3(record.origin - own.origin));
        vec3 carried = carried_velocity(row, parent.position);
        parent.position += to_local * carried * (record.ago - (is_trail ? record.value * number : 0.0));
        parent.velocity = to_local * (parent.velocity - carried);
        parent.normal = parent.normal * basis;
        if (parent.normal != vec3(0.0)) parent.normal = normalize(parent.normal);
        basis = mat3(1.0);
    }
#endif
    if ((record.flags & GIVES_NORMAL) != 0u && parent.normal != vec3(0.0) && basis[1] != vec3(0.0)) {
        basis = turn_between(normalize(basis[1]), parent.normal) * basis;
    }
    CoordinateFrame frame;
    frame.origin = page.origin;
    for (int axis = 0; axis < 3; axis++) frame.axes[axis] = vec4(basis[axis], parent.position[axis]);
    return frame;
}

void main() {
    uint entry = gl_GlobalInvocationID.x / PAGE_THREADS;
    if (entry >= work.x) return;
    uint number = child_job_of(entry);
    // Which of the job's children belongs in the page's first slot.
    int start = int(child_jobs[number].first_slot + (entry - child_jobs[number].first_entry) * PAGE_SLOTS -
                    child_jobs[number].cursor);
    int count = int(child_jobs[number].count);
    if (count == 0 || start >= count || start <= -int(PAGE_SLOTS) || entries[entry] >> SLAB_BITS != work.y) return;

    ChildJob child_job = child_jobs[number];
    Page page = child_job.page;
    page.index = entries[entry] % (1u << SLAB_BITS);
    if (start >= 0 && gl_GlobalInvocationID.x % PAGE_THREADS == 0u) pages[page.index] = page;
    Row row = rows[page.row];
    uint first_child = records[child_job.first_record].first;

    uint born = 0u;
    for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < PAGE_SLOTS; slot += PAGE_THREADS) {
        int child = start + int(slot);
        if (child >= count && start >= 0)
            slots[position_index(page.index, slot)] = uvec4(uvec3(0u), floatBitsToUint(DEAD));
        if (child < 0 || child >= count) continue;
        TriggerRecord record = records[record_of(child_job, first_child, uint(child))];
        float in_record = float(uint(child) - (record.first - first_child));
        CoordinateFrame frame = meet_parent(record, in_record, page, row);

        Particle p = new_particle(row, child_job.id + uint(child));
        p.local = page.local != 0u;
        float age = p.age =
            max(0.0, record.ago - ((record.flags & IS_ALONG_PATH) != 0u ? record.value * in_record : 0.0));
        if ((record.flags & GIVES_COLOR) != 0u) p.tint = record.color;
        launch(p, row, frame, vec3(0.0), parent.velocity * record.velocity_share);
#if defined(TRAIL_POINTS)
        begin_trail(p, row, page.origin, age, page.index, slot);
#elif defined(RIBBON)
        join_ribbon(p, row, frame, 0u, 0.0, page.index, slot);
#endif
        born += store_newborn(p, page.index, slot, clock_of(page, row) - age, true);
    }
    if (born > 0u) atomicAdd(counts[page.row], born);
}
