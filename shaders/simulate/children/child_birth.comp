// Gives birth to children, in the pages of page reserves. When it opens a page, it marks the slots that have no child
// yet as dead. work: pages, runs, and the first of the pages.
#define PAGE_ACCESS writeonly
#include "layout/children.glsl"
#include "storage/storage.glsl"
#include "storage/page_threads.glsl"
#include "simulate/launch.glsl"
#include "storage/counts.glsl"
#include "simulate/newborn.glsl"
#include "simulate/children/following.glsl"

STORAGE(BINDING_LISTS, readonly, ReserveRun, runs);
STORAGE(BINDING_JOBS, readonly, ChildJob, child_jobs);
STORAGE(BINDING_RECORDS, readonly, TriggerRecord, records);

// That of the child that is being born.
uint parent_record;

vec4 given_vector(uint number) { return vec4(NOT_GIVEN); }

vec4 parent_attribute(uint number) {
    TriggerRecord record = READ(records, parent_record - 1u - number / ATTRIBUTES_IN_RECORD);
    return mat4(record.position, record.ago, record.velocity, record.size, record.normal, record.value,
                record.color)[number % ATTRIBUTES_IN_RECORD];
}

void begin_following(Particle p, TriggerRecord record, ivec3 origin) {
    SET_COLUMN(FOLLOWED_EMITTER, record.source);
    SET_COLUMN(FOLLOWED_ID, record.id);
    REPEAT_3(axis, SET_COLUMN(FOLLOWED_ORIGIN + axis, uint(origin[axis])));
    REPEAT_3(axis, SET_COLUMN(FOLLOWED_POSITION + axis, floatBitsToUint(parent.position[axis])));
    REPEAT_3(axis, SET_COLUMN(FOLLOWED_VELOCITY + axis, floatBitsToUint(parent.velocity[axis])));
}

uint record_of(ChildJob child_job, uint first_child, uint child) {
    uint low = child_job.first_record;
    for (uint span = child_job.end_record - low; span > 1u; span -= span / 2u) {
        if (READ(records, low + span / 2u).first - first_child <= child) low += span / 2u;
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
    CoordinateFrame own = own_frame(row);
    bool is_trail = (record.flags & IS_ALONG_PATH) != 0u;
    vec3 position = record.position + (is_trail ? record.normal * number : vec3(0.0));
    parent = Parent(position + vec3(record.origin - page.origin), record.velocity, is_trail ? vec3(0.0) : record.normal,
                    record.color, record.size, record.age, unending(record.lifetime), record.id,
                    (record.flags & GIVES_SIZE) != 0u ? record.size * record.size_share : -1.0);
    mat3 basis = basis_of(own.axes);
    if (has_local_particles() && (page.flags & PAGE_IS_LOCAL) != 0u) {
        mat3 to_local = inverse_of(basis);
        parent.position = to_local * (position - shift_of(own.axes) + vec3(record.origin - own.origin));
        vec3 carried = carried_velocity(row, parent.position);
        parent.position += to_local * carried * (record.ago - (is_trail ? record.value * number : 0.0));
        parent.velocity = to_local * (parent.velocity - carried);
        parent.normal = parent.normal * basis;
        if (parent.normal != vec3(0.0)) parent.normal = normalize(parent.normal);
        basis = mat3(1.0);
    }
    if ((record.flags & GIVES_NORMAL) != 0u && parent.normal != vec3(0.0) && basis[1] != vec3(0.0)) {
        basis = turn_between(normalize(basis[1]), parent.normal) * basis;
    }
    CoordinateFrame frame;
    frame.origin = page.origin;
    REPEAT_3(axis, frame.axes[axis] = vec4(basis[axis], parent.position[axis]));
    return frame;
}

// Its position is its child job, and its detail is the page's number in the reserve.
PageJob job_of(uint page) {
    uint low = 0u;
    for (uint span = work.y; span > 1u; span -= span / 2u) {
        if (READ(runs, low + span / 2u).first <= page) low += span / 2u;
    }
    ReserveRun run = READ(runs, low);
    return PageJob(run.page + page - run.first, run.row, run.child_job, run.number + page - run.first);
}

void main() {
    if (THREAD / PAGE_THREADS >= work.x) return;
    PageJob job = job_of(work.z + THREAD / PAGE_THREADS);
    // Which of the job's children belongs in the page's first slot.
    int start = int(READ(child_jobs, job.position).first_slot + job.detail * PAGE_SLOTS -
                    READ(child_jobs, job.position).cursor);
    int count = int(READ(child_jobs, job.position).count);
    if (count == 0 || start >= count || start <= -int(PAGE_SLOTS)) return;

    ChildJob child_job = READ(child_jobs, job.position);
    Page page = child_job.page;
    page.index = job.page;
    if (start >= 0 && FIRST_SLOT == 0u) WRITE_SECOND(pages, page.index, page);
    Row row = open_row(job.row);
    uint first_child = READ(records, child_job.first_record).first;

    uint born = 0u;
    uint slot = FIRST_SLOT;
    BEGIN_SLOTS {
        int child = start + int(slot);
        if (child >= count && start >= 0)
            write_slot(page.index, slot, uvec4(uvec3(0u), floatBitsToUint(DEAD)), uvec4(0u));
        if (child < 0 || child >= count) SKIP_SLOT;
        parent_record = record_of(child_job, first_child, uint(child));
        TriggerRecord record = READ(records, parent_record);
        float in_record = float(uint(child) - (record.first - first_child));
        CoordinateFrame frame = meet_parent(record, in_record, page, row);

        Particle p = new_particle(row, child_job.id + uint(child));
        p.local = (page.flags & PAGE_IS_LOCAL) != 0u;
        float age = p.age =
            max(0.0, record.ago - ((record.flags & IS_ALONG_PATH) != 0u ? record.value * in_record : 0.0));
        if ((record.flags & GIVES_COLOR) != 0u) p.tint = record.color;
        take_slot(p, page.index, slot);
        begin_columns(p, row);
        if ((record.flags & FOLLOWS) != 0u) begin_following(p, record, page.origin);
        vec3 axis = launch(p, row, frame, vec3(0.0), parent.velocity * record.velocity_share);
        begin_strip(p, row, page.origin, age, axis, vec2(0.0));
        born += store_newborn(p, row, page.index, slot, clock_of(page, row) - age, true);
    }
    END_SLOTS(slot, PAGE_SLOTS);
    count_births(row.head.counters, born);
}
