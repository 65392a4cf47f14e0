// Counts the children of each child job, and allocates their slots and ids. work.x: child jobs.
// work.y: whether only to count, with no regard to `most`.
#define BINDING_DROPPED BINDING_COLUMNS
#include "layout/children.glsl"
#include "simulate/children/sums.glsl"
#include "storage/counts.glsl"

uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
STORAGE(BINDING_JOBS, readonly, ChildJob, jobs);
STORAGE(BINDING_RECORDS, readonly, TriggerRecord, records);
STORAGE(BINDING_SLOTS, writeonly, ChildJob, child_jobs);
STORAGE(BINDING_COUNTS, READS_AND_WRITES, uvec4, counter_sets);

void main() {
    if (THREAD >= work.x) return;
    ChildJob child_job = READ(jobs, THREAD);
    uvec4 counters = READ(counter_sets, child_job.counters);
    uint channel = child_job.channel;
    uvec2 from = sum_before(child_job.first_position, channel);
    uvec2 to = sum_before(child_job.end_position, channel);
    child_job.first_record = first_record(channel) + min(from.x, record_room(channel));
    child_job.end_record = first_record(channel) + min(to.x, record_room(channel));

    uint count = 0u;
    if (child_job.end_record > child_job.first_record) {
        count =
            READ(records, child_job.end_record - 1u).first + READ(records, child_job.end_record - 1u).count - from.y;
    }
    count = min(count, child_job.capacity - min(child_job.capacity, counters[COUNTER_LIVING]));
    child_job.id += counters[COUNTER_CHILDREN];
    if (work.y != 0u) {
        child_job.count = count;
        WRITE_FIRST(child_jobs, THREAD, child_job);
        return;
    }

    count = min(count, uint(max(int(child_job.most - counters[COUNTER_CHILDREN]), 0)));
    uint lost = to.y - from.y - count + (THREAD == 0u ? take_excess_children() : 0u);
    if (lost != 0u) count_dropped(lost);

    child_job.count = count;
    child_job.cursor = counters[COUNTER_CURSOR];
    if (child_job.closes != 0u) child_job.cursor = (child_job.cursor + PAGE_SLOTS - 1u) / PAGE_SLOTS * PAGE_SLOTS;
    counters[COUNTER_CURSOR] = child_job.cursor + count;
    counters[COUNTER_CHILDREN] += count;
    WRITE_SECOND(counter_sets, child_job.counters, counters);
    WRITE_FIRST(child_jobs, THREAD, child_job);
}
