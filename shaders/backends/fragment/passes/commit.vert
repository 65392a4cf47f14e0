// Covers the storage that each page's threads have written to, or each thread's. The details of a span are its first
// thread, and that thread's slot.
#include "backends/fragment/passes/spans.glsl"
#include "backends/fragment/passes/commit.glsl"

void main() {
    if (!open_span()) return;
    uint threads = WRITE_LIES >= LIES_SCATTERED ? 1u : PAGE_SLOTS;
    uint thread = span_number() * threads, end = thread + threads;
    uvec4 header = output_of(thread, 0u);
    while (!has_written(header) && thread + 1u < end) header = output_of(++thread, 0u);
    if (!has_written(header)) return;

    uint index = WRITE_FLAG == WROTE_SECOND ? header.y : header.x;
    uint first = WRITE_BASE + index * WRITE_UNIT, texels = (end - thread) * WRITE_VECTORS;
    if (WRITE_LIES == LIES_BY_SLOT) {
        first = index / PAGE_SLOTS * WRITE_UNIT;
        texels = PAGE_SLOTS * WRITE_VECTORS;
    } else if (WRITE_LIES == LIES_IN_WORDS) {
        first = index / 4u;
        texels = uint(index % 4u == WRITE_BASE);
    }
    cover_span(first, first + texels, uvec2(thread, index % PAGE_SLOTS));
}
