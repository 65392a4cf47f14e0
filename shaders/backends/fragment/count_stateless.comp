// Counts a stateless emitter's living, into counts that are zero. work: pages, and in z, the first of them.
#include "storage/stateless.glsl"
#include "storage/counts.glsl"

void main() {
    if (THREAD / PAGE_SLOTS >= work.x) return;
    Source source = open_page(work.z + THREAD / PAGE_SLOTS);
    if (THREAD % PAGE_SLOTS >= source.page.filled) return;
    Row row = open_row(source.row);
    Particle p = newborn(source, THREAD % PAGE_SLOTS, row);
    count_births(row.head.counters, uint(counts_as_living(p)));
    report_fault(row.head.counters, p.fault);
}
