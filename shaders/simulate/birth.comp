// Gives birth. With MOVES_AT_BIRTH, it also moves the newborn through what is left of the step, unless they wait for
// the step. Otherwise it leaves that to step.comp, and is far quicker to compile. work: jobs, and the first of them.
#define PAGE_ACCESS READS_AND_WRITES
#define BINDING_DROPPED BINDING_TOTALS
#include "storage/storage.glsl"
#ifdef MOVES_AT_BIRTH
#include "simulate/motion.glsl"
#include <update>
#endif
#include "simulate/launch.glsl"
#include "storage/counts.glsl"
#include "storage/slot_loop.glsl"
#include "simulate/newborn.glsl"

layout(local_size_x = GROUP_THREADS) in;
STORAGE(BINDING_JOBS, readonly, BirthJob, jobs);
STORAGE(BINDING_LISTS, readonly, uvec4, path_words);

struct Path {
    vec4 first[3];
    vec4 last[3];
    vec3 inherited_velocity;
    vec3 extra_velocity;
    uint param_row;
    uint data; // see PATH_HAS_LOOKS
};

vec4 path_vector(uint address) { return uintBitsToFloat(READ(path_words, address)); }

Path read_path(uint word) {
    uint start = word >> PATH_LENGTH_BITS;
    uint form = word % (1u << PATH_LENGTH_BITS);
    vec4 head = path_vector(start);
    Path path;
    REPEAT_3(axis,
             path.first[axis] = form == PATH_POSITION ? vec4(mat3(1.0)[axis], head[axis]) : path_vector(start + axis));
    REPEAT_3(axis, path.last[axis] = form >= PATH_WHOLE ? path_vector(start + 3u + axis) : path.first[axis]);
    path.inherited_velocity = form >= PATH_WHOLE ? path_vector(start + 6u).xyz : vec3(0.0);
    path.extra_velocity = form >= PATH_WHOLE ? path_vector(start + 7u).xyz : vec3(0.0);
    path.param_row = form >= PATH_WHOLE ? READ(path_words, start + 7u).w : 0u;
    path.data = form >= PATH_WHOLE ? READ(path_words, start + 6u).w : 0u;
    return path;
}

// Among the rows, or 0 if the births were given nothing.
uint given_address;

vec4 given_vector(uint number) {
    return given_address != 0u ? uintBitsToFloat(READ(rows, given_address + number)) : vec4(NOT_GIVEN);
}

vec4 parent_attribute(uint number) { return vec4(0.0); }

// How many of a job's births its emitter has room for, after this step's deaths.
uint allocated(BirthJob job, Row row, uint count) {
    if (job.room == ~0u) return count;
    uint living = living_before_births(row.head.counters);
    return job.room > living ? min(job.room - living, count) : 0u;
}

void main() {
    uint number = THREAD / PAGE_THREADS;
    uint i = THREAD % PAGE_THREADS;
    if (number >= work.x) return;
    BirthJob job = READ(jobs, work.y + number);
    uint count = job.slots % (1u << JOB_COUNT_BITS);
    uint index = (job.slots >> JOB_COUNT_BITS) / PAGE_SLOTS;
    uint first_slot = (job.slots >> JOB_COUNT_BITS) % PAGE_SLOTS;
    if (i >= count) return;
    Row row = open_row(job.row >> BIRTH_FLAG_BITS);
    Path path = read_path(job.path);
    launch_row = Row(row.head, path.param_row != 0u ? path.param_row : row.address);
    uint room = allocated(job, row, count);
    if (i == (count - 1u) % PAGE_THREADS && room < count) count_dropped(count - room);
#ifndef FRAGMENT_BACKEND
    // If the page's whole header is being sent too, that holds the final count, so either may land first. The fragment
    // back end always sends it.
    if (i == 0u) atomicMax(pages[index].filled, first_slot + count);
#endif

    // Only code and forces with a place read this, and the header has then landed.
    CoordinateFrame frame;
    frame.origin = READ(pages, index).origin;

    if ((job.row & BIRTHS_MIX_IN) != 0u) job.id += COUNT(row.head.counters, COUNTER_CHILDREN);
    bool waits = (job.row & BIRTHS_WAIT) != 0u;
    vec4 ribbon = has(HAS_RIBBON) ? path_vector((job.path >> PATH_LENGTH_BITS) + PATH_WHOLE) : vec4(0.0);
    given_address = path.data & ~PATH_HAS_LOOKS;
    uvec4 given_looks = packed_looks(given_vector(GIVEN_COLOR), given_vector(GIVEN_SIZE).x);

    uint born = 0u;
    BEGIN_SLOTS {
        float along = float(i) / float(max(count - 1u, 1u));
        REPEAT_3(axis, frame.axes[axis] = path.first[axis] + (path.last[axis] - path.first[axis]) * along);

        Particle p = new_particle(row, job.id + i);
        float dt = p.age = max(0.0, job.age - float(i) * job.interval);
        parent = no_parent(shift_of(frame.axes));
        take_slot(p, index, first_slot + i);
        p.given_looks = given_looks;
        if ((path.data & PATH_HAS_LOOKS) != 0u) WRITE_SECOND(slots, looks_index(index, first_slot + i), given_looks);
        begin_columns(p, launch_row);
        vec3 axis = launch(p, launch_row, frame, path.inherited_velocity, path.extra_velocity);
        begin_strip(p, row, frame.origin, dt, axis, vec2(ribbon.z, ribbon.x + ribbon.y * float(i)));
#ifdef MOVES_AT_BIRTH
        if (!waits) {
            p.is_newborn = path.param_row == 0u;
            if (dt > 0.0 && !p.killed) run_update(p, row, vec3(frame.origin), dt);
            move(p, row, page_frame_of(frame.origin, row), dt);
            p.killed = has_ended(p);
        }
#endif
        p.killed = p.killed || i >= room;
        born += store_newborn(p, row, index, first_slot + i, job.birth + float(i) * job.interval, waits);
    }
    END_SLOTS(i, count);
    count_births(row.head.counters, born);
}
