// Gives birth, and moves the newborn through what is left of the step, unless they wait for the step to do that.
// work: jobs, rows in a plane of the counts, BIRTHS_* flags.
#define STORES_BIRTH_VALUES
#define PAGE_ACCESS
#include "storage/storage.glsl"
#include "simulate/motion.glsl"
#include "simulate/launch.glsl"
#include "storage/counts.glsl"
#include "simulate/newborn.glsl"
#include <update>

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Jobs { BirthJob jobs[]; };
layout(std430, binding = BINDING_LISTS) restrict readonly buffer Paths { vec4 paths[]; };
layout(std430, binding = BINDING_TOTALS) restrict buffer Totals { uint dropped; };

struct Path {
    vec4 first[3];
    vec4 last[3];
    vec3 inherited_velocity;
    vec3 extra_velocity;
};

Path read_path(uint word) {
    uint start = word >> PATH_LENGTH_BITS;
    uint form = word % (1u << PATH_LENGTH_BITS);
    vec4 head = paths[start];
    Path path;
    for (uint axis = 0u; axis < 3u; axis++) {
        vec4 framed = axis == 0u ? head : paths[start + min(axis, form - 1u)];
        path.first[axis] = form == PATH_POSITION ? vec4(mat3(1.0)[axis], head[axis]) : framed;
        path.last[axis] = form >= PATH_WHOLE ? paths[start + 3u + axis] : path.first[axis];
    }
    path.inherited_velocity = form >= PATH_WHOLE ? paths[start + 6u].xyz : vec3(0.0);
    path.extra_velocity = form >= PATH_WHOLE ? paths[start + 7u].xyz : vec3(0.0);
    return path;
}

// How many of a job's births its emitter has room for, after this step's deaths.
uint allocated(BirthJob job, uint count) {
    if (job.room == ~0u) return count;
    uint living = counts[COUNTER_LIVING_COPY * work.y + job.row];
    return job.room > living ? min(job.room - living, count) : 0u;
}

void main() {
    uint number = gl_GlobalInvocationID.x / PAGE_THREADS;
    uint i = gl_GlobalInvocationID.x % PAGE_THREADS;
    if (number >= work.x) return;
    BirthJob job = jobs[number];
    uint count = job.slots % (1u << JOB_COUNT_BITS);
    uint index = (job.slots >> JOB_COUNT_BITS) / PAGE_SLOTS;
    uint first_slot = (job.slots >> JOB_COUNT_BITS) % PAGE_SLOTS;
    if (i >= count) return;
    Row row = rows[job.row];
    Path path = read_path(job.path);
    uint room = allocated(job, count);
    if (i == 0u && room < count) atomicAdd(dropped, count - room);
    // If the page's whole header is being sent too, that holds the final count, so either may land first.
    if (i == 0u) atomicMax(pages[index].filled, first_slot + count);

    // Only code and forces with a place read this, and the header has then landed.
    CoordinateFrame frame;
    frame.origin = pages[index].origin;
    PageFrame page_frame = page_frame_of(frame.origin, row);

    if ((work.z & BIRTHS_MIX_IN) != 0u) job.id += counts[COUNTER_CHILDREN * work.y + job.row];
#ifdef BIRTHS_FIRST
    const bool waits = true;
#else
    bool waits = (work.z & BIRTHS_WAIT) != 0u;
#endif

    uint born = 0u;
    do {
        float along = float(i) / float(max(count - 1u, 1u));
        for (int axis = 0; axis < 3; axis++)
            frame.axes[axis] = path.first[axis] + (path.last[axis] - path.first[axis]) * along;

        Particle p = new_particle(row, job.id + i);
        float dt = p.age = max(0.0, job.age - float(i) * job.interval);
#ifdef HAS_PARENTS
        parent = no_parent(shift_of(frame.axes));
#endif
        launch(p, row, frame, path.inherited_velocity, path.extra_velocity);
#if defined(TRAIL_POINTS)
        begin_trail(p, row, frame.origin, dt, index, first_slot + i);
#elif defined(RIBBON)
        vec4 ribbon_strip = paths[(job.path >> PATH_LENGTH_BITS) + PATH_WHOLE];
        join_ribbon(p, row, frame, uint(ribbon_strip.z), ribbon_strip.x + ribbon_strip.y * float(i), index,
                    first_slot + i);
#endif
        if (!waits) {
            if (dt > 0.0 && !p.killed) run_update(p, row, vec3(frame.origin), dt);
            move(p, row, page_frame, dt);
        }
        p.killed = p.killed || i >= room;
        born += store_newborn(p, index, first_slot + i, job.birth + float(i) * job.interval, waits);
        i += PAGE_THREADS;
    } while (i < count);
    if (born > 0u) atomicAdd(counts[job.row], born);
}
