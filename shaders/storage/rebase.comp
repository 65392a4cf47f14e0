// Adds to the positions in pages whose origins have moved. work: jobs.
#include "storage/pages.glsl"
#include "backend/slots.glsl"

layout(local_size_x = GROUP_THREADS) in;

// What to add, and the page's index.
STORAGE(BINDING_JOBS, readonly, ivec4, jobs);

void main() {
    uint number = THREAD / PAGE_SLOTS;
    if (number >= work.x) return;
    ivec4 job = READ(jobs, number);
    uint page = uint(job.w), slot = THREAD % PAGE_SLOTS;
    uvec4 place = READ(slots, position_index(page, slot));
    place.xyz = floatBitsToUint(uintBitsToFloat(place.xyz) + vec3(job.xyz));
    rewrite_slot(page, slot, place, READ(slots, motion_index(page, slot)));
}
