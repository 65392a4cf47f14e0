// Works out how many children each litter has, and gives them their slots and ids.
// work: litters, the outlet, rows in a plane of the counts.
#include "simulate/children/sums.glsl"

uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Jobs { Litter jobs[]; };
layout(std430, binding = BINDING_RECORDS) restrict readonly buffer Records { Record records[]; };
layout(std430, binding = BINDING_SLOTS) restrict writeonly buffer Litters { Litter litters[]; };
layout(std430, binding = BINDING_COLUMNS) restrict buffer Totals { uint dropped; };
layout(std430, binding = BINDING_COUNTS) restrict buffer Counts {
    uint last_fault;
    uint counts[];
};

#define COUNT(plane) counts[(plane)*work.z + litter.page.row]

void main() {
    if (gl_GlobalInvocationID.x >= work.x) return;
    Litter litter = jobs[gl_GlobalInvocationID.x];
    uint outlet = work.y;
    uvec2 from = sum_before(litter.first_position, outlet);
    uvec2 to = sum_before(litter.end_position, outlet);
    litter.first_record = first_record(outlet) + min(from.x, record_room(outlet));
    litter.end_record = first_record(outlet) + min(to.x, record_room(outlet));

    uint count = 0u;
    if (litter.end_record > litter.first_record) {
        count = records[litter.end_record - 1u].first + records[litter.end_record - 1u].count - from.y;
    }
    count = min(count, uint(max(int(litter.most - COUNT(PLANE_CHILDREN)), 0)));
    count = min(count, litter.capacity - min(litter.capacity, COUNT(PLANE_LIVING)));
    if (count != to.y - from.y) atomicAdd(dropped, to.y - from.y - count);

    litter.count = count;
    litter.cursor = COUNT(PLANE_CURSOR);
    if (litter.closes != 0u) litter.cursor = (litter.cursor + PAGE_SLOTS - 1u) / PAGE_SLOTS * PAGE_SLOTS;
    litter.id += COUNT(PLANE_CHILDREN);
    COUNT(PLANE_CURSOR) = litter.cursor + count;
    COUNT(PLANE_CHILDREN) += count;
    litters[gl_GlobalInvocationID.x] = litter;
}
