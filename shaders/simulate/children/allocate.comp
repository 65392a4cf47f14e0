// Counts the children of each child job, and allocates their slots and ids. work.x: child jobs.
// work.y: whether only to count, with no regard to `most`.
#include "layout/children.glsl"
#include "simulate/children/sums.glsl"
#include "storage/counts.glsl"

uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Jobs { ChildJob jobs[]; };
layout(std430, binding = BINDING_RECORDS) restrict readonly buffer Records { TriggerRecord records[]; };
layout(std430, binding = BINDING_SLOTS) restrict writeonly buffer ChildJobs { ChildJob child_jobs[]; };
layout(std430, binding = BINDING_COLUMNS) restrict buffer Totals { uint dropped; };

void main() {
    if (gl_GlobalInvocationID.x >= work.x) return;
    ChildJob child_job = jobs[gl_GlobalInvocationID.x];
    uint channel = child_job.channel;
    uvec2 from = sum_before(child_job.first_position, channel);
    uvec2 to = sum_before(child_job.end_position, channel);
    child_job.first_record = first_record(channel) + min(from.x, record_room(channel));
    child_job.end_record = first_record(channel) + min(to.x, record_room(channel));

    uint count = 0u;
    if (child_job.end_record > child_job.first_record) {
        count = records[child_job.end_record - 1u].first + records[child_job.end_record - 1u].count - from.y;
    }
    count = min(count, child_job.capacity - min(child_job.capacity, COUNT(child_job.counters, COUNTER_LIVING)));
    child_job.id += COUNT(child_job.counters, COUNTER_CHILDREN);
    if (work.y != 0u) {
        child_job.count = count;
        child_jobs[gl_GlobalInvocationID.x] = child_job;
        return;
    }

    count = min(count, uint(max(int(child_job.most - COUNT(child_job.counters, COUNTER_CHILDREN)), 0)));
    if (gl_GlobalInvocationID.x == 0u && EXCESS_CHILDREN != 0u) atomicAdd(dropped, atomicExchange(EXCESS_CHILDREN, 0u));
    if (count != to.y - from.y) atomicAdd(dropped, to.y - from.y - count);

    child_job.count = count;
    child_job.cursor = COUNT(child_job.counters, COUNTER_CURSOR);
    if (child_job.closes != 0u) child_job.cursor = (child_job.cursor + PAGE_SLOTS - 1u) / PAGE_SLOTS * PAGE_SLOTS;
    COUNT(child_job.counters, COUNTER_CURSOR) = child_job.cursor + count;
    COUNT(child_job.counters, COUNTER_CHILDREN) += count;
    child_jobs[gl_GlobalInvocationID.x] = child_job;
}
