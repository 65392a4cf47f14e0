// Gives birth, and moves the newborn through what is left of the step. work: jobs, start of the counts' copy.
#define STORES_KEPT
#define PAGE_ACCESS
#include "library/storage.glsl"
#include "library/motion.glsl"
#include "library/launch.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Jobs { BirthJob jobs[]; };
layout(std430, binding = BINDING_LISTS) restrict readonly buffer Paths { vec4 paths[]; };
layout(std430, binding = BINDING_COUNTS) restrict buffer Counts { uint counts[]; };
layout(std430, binding = BINDING_TOTALS) restrict buffer Totals { uint dropped; };

struct Path {
    vec4 first[3];
    vec4 last[3];
    vec3 carrier;
    vec3 push;
};

Path read_path(uint word) {
    uint start = word >> PATH_LENGTH_BITS;
    uint form = word % (1u << PATH_LENGTH_BITS);
    vec4 head = paths[start];
    Path path;
    for (uint axis = 0u; axis < 3u; axis++) {
        vec4 framed = axis == 0u ? head : paths[start + min(axis, form - 1u)];
        path.first[axis] = form == PATH_PLACE ? vec4(mat3(1.0)[axis], head[axis]) : framed;
        path.last[axis] = form == PATH_WHOLE ? paths[start + 3u + axis] : path.first[axis];
    }
    path.carrier = form == PATH_WHOLE ? paths[start + 6u].xyz : vec3(0.0);
    path.push = form == PATH_WHOLE ? paths[start + 7u].xyz : vec3(0.0);
    return path;
}

// How many of a job's births its emitter has room for, after this step's deaths.
uint admitted(BirthJob job, uint count) {
    if (job.room == ~0u) return count;
    uint living = counts[work.y + job.row];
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
    mat3 to_local = to_local_axes(row);
    uint room = admitted(job, count);
    if (i == 0u && room < count) atomicAdd(dropped, count - room);
    // If the page's whole header is being sent too, that holds the final count, so either may land first.
    if (i == 0u) atomicMax(pages[index].filled, first_slot + count);

    uint born = 0u;
    do {
        float along = float(i) / float(max(count - 1u, 1u));
        vec4 axes[3];
        for (int axis = 0; axis < 3; axis++)
            axes[axis] = path.first[axis] + (path.last[axis] - path.first[axis]) * along;

        Particle p;
        p.id = job.id + i;
        p.key = particle_key(row.head.seed, p.id);
        p.age = max(0.0, job.age - float(i) * job.interval);
        p.local = BORN_LOCAL;
        launch(p, row, basis_of(axes), shift_of(axes), path.carrier);
        p.velocity += path.push;
        move(p, row, to_local, p.age);

        bool lives = i < room && !outlived(p);
        born += uint(lives);
        float birth = lives ? job.birth + float(i) * job.interval : DEAD;
        slots[place_index(index, first_slot + i)] = floatBitsToUint(vec4(p.position, birth));
        slots[motion_index(index, first_slot + i)] = uvec4(floatBitsToUint(p.velocity), p.id);
        store_kept(p, index, first_slot + i);
        i += PAGE_THREADS;
    } while (i < count);
    if (born > 0u) atomicAdd(counts[job.row], born);
}
