// Compacts a few pages into the first of them, keeping birth order. work: jobs, columns.
// One thread does a whole job, and never writes past the slot that it reads.
#include "storage/pages.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Jobs { MergeJob jobs[]; };

void main() {
    uint number = gl_GlobalInvocationID.x;
    if (number >= work.x) return;
    uint target = jobs[number].pages[0];
    uint written = 0u;

    for (uint i = 0u; i < jobs[number].count; i++) {
        uint source = jobs[number].pages[i];
        Page page = pages[source];
        vec4 rebase = vec4(page.origin - pages[target].origin, int(page.epoch - jobs[number].epoch));
        for (uint slot = 0u; slot < page.filled; slot++) {
            uvec4 place = slots[position_index(source, slot)];
            if (is_dead(place)) continue;
            vec4 moved = uintBitsToFloat(place) + rebase;
            slots[position_index(target, written)] =
                uvec4(floatBitsToUint(moved.xyz), stamp(moved.w, place.w & UNMOVED));
            slots[motion_index(target, written)] = slots[motion_index(source, slot)];
            for (uint column = 0u; column < work.y; column++) {
                columns[column_index(target, written, column, work.y)] =
                    columns[column_index(source, slot, column, work.y)];
            }
            written++;
        }
    }
    // Some have died since the occupancy count that sized this job.
    for (; written < jobs[number].filled; written++) slots[position_index(target, written)].w = floatBitsToUint(DEAD);
}
