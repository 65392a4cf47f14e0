// Counts a stateless emitter's living, into counts that are zero. work: pages, and in z, the first of them.
#include "storage/stateless.glsl"
#include "storage/counts.glsl"

layout(local_size_x = GROUP_THREADS) in;

// Most groups hold one row, and add to its count once.
shared uint first_counters;
shared uint living_in_first;

void main() {
    uint index = THREAD / PAGE_THREADS;
    Source source = open_page(work.z + min(index, work.x - 1u));
    Row row = open_row(source.row);
    if (gl_LocalInvocationID.x == 0u) {
        first_counters = row.head.counters;
        living_in_first = 0u;
    }
    barrier();

    uint living = 0u;
    uint filled = index < work.x ? source.page.filled : 0u;
    for (uint slot = THREAD % PAGE_THREADS; slot < filled; slot += PAGE_THREADS) {
        Particle p = newborn(source, slot, row);
        living += uint(counts_as_living(p));
        report_fault(row.head.counters, p.fault);
    }
    if (row.head.counters == first_counters) {
        atomicAdd(living_in_first, living);
    } else {
        atomicAdd(COUNT(row.head.counters, COUNTER_LIVING), living);
    }
    barrier();
    if (gl_LocalInvocationID.x == 0u) atomicAdd(COUNT(first_counters, COUNTER_LIVING), living_in_first);
}
