// Gives birth, and moves the newborn through what is left of the step. work: jobs, start of the counts' copy.
#define STORES_KEPT
#include "library/storage.glsl"
#include "library/motion.glsl"
#include "library/launch.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Jobs { BirthJob jobs[]; };
layout(std430, binding = BINDING_COUNTS) restrict buffer Counts { uint counts[]; };
layout(std430, binding = BINDING_TOTALS) restrict buffer Totals { uint dropped; };

// How many of a job's births its emitter has room for, after this step's deaths.
uint admitted(BirthJob job) {
    if (job.room == ~0u) return job.count;
    uint living = counts[work.y + job.row];
    return job.room > living ? min(job.room - living, job.count) : 0u;
}

void main() {
    uint number = gl_GlobalInvocationID.x / PAGE_THREADS;
    uint thread = gl_GlobalInvocationID.x % PAGE_THREADS;
    if (number >= work.x) return;
    BirthJob job = jobs[number];
    if (thread >= job.count) return;
    Row row = rows[job.row];
    mat3 to_local = to_local_axes(row);
    uint room = admitted(job);
    if (thread == 0u && room < job.count) atomicAdd(dropped, job.count - room);

    uint born = 0u;
    for (uint i = thread; i < job.count; i += PAGE_THREADS) {
        float along = float(i) / float(max(job.count - 1u, 1u));
        vec4 axes[3];
        for (int axis = 0; axis < 3; axis++) axes[axis] = job.first[axis] + (job.last[axis] - job.first[axis]) * along;

        Particle p;
        p.id = job.id + i;
        p.key = particle_key(row.head.seed, p.id);
        p.age = max(0.0, job.age - float(i) * job.interval);
        p.local = BORN_LOCAL;
        launch(p, row, basis_of(axes), shift_of(axes), job.carrier);
        p.velocity += job.push;
        move(p, row, to_local, p.age);

        bool lives = i < room && !outlived(p);
        born += uint(lives);
        uint index = job.slot / PAGE_SLOTS;
        uint slot = job.slot % PAGE_SLOTS + i;
        slots[place_index(index, slot)] =
            floatBitsToUint(vec4(p.position, lives ? job.birth + float(i) * job.interval : DEAD));
        slots[motion_index(index, slot)] = uvec4(floatBitsToUint(p.velocity), p.id);
        store_kept(p, index, slot);
    }
    if (born > 0u) atomicAdd(counts[job.row], born);
}
