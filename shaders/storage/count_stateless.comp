// Counts a stateless emitter's living, into counts that are zero. work: pages.
#include <source>
#include "storage/counts.glsl"

layout(local_size_x = GROUP_THREADS) in;

// Most groups hold one row, and add to its count once.
shared uint first_row;
shared uint living_in_first;

void main() {
    uint index = gl_GlobalInvocationID.x / PAGE_THREADS;
    Source source = open_page(min(index, work.x - 1u));
    if (gl_LocalInvocationID.x == 0u) {
        first_row = source.page.row;
        living_in_first = 0u;
    }
    barrier();

    Row row = rows[source.page.row];
    uint living = 0u;
    uint filled = index < work.x ? source.page.filled : 0u;
    for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < filled; slot += PAGE_THREADS) {
        Particle p = newborn(source, slot, row);
#ifdef HAS_CODE
        p.killed = p.killed || !is_finite(p.position + p.velocity);
#endif
        living += uint(!p.killed && !outlived(p));
        report_fault(p);
    }
    if (source.page.row == first_row) {
        atomicAdd(living_in_first, living);
    } else {
        atomicAdd(counts[source.page.row], living);
    }
    barrier();
    if (gl_LocalInvocationID.x == 0u) atomicAdd(counts[first_row], living_in_first);
}
