// Adds to the positions in pages whose origins have moved. work: jobs.
#include "storage/pages.glsl"

layout(local_size_x = GROUP_THREADS) in;

// What to add, and the page's index.
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Jobs { ivec4 jobs[]; };

void main() {
    uint number = gl_GlobalInvocationID.x / PAGE_SLOTS;
    if (number >= work.x) return;
    ivec4 job = jobs[number];
    uint at = position_index(uint(job.w), gl_GlobalInvocationID.x % PAGE_SLOTS);
    slots[at].xyz = floatBitsToUint(uintBitsToFloat(slots[at].xyz) + vec3(job.xyz));
}
