// As commit.frag, for slots or columns whose pages are side by side. One span covers them all, which is twice as quick
// as a span for each, since a GPU shades two rows of texels at a time.
#include "backends/fragment/passes/in_span.glsl"
#include "backends/fragment/passes/commit.glsl"

void main() {
    uint offset = offset_in_span(), vectors = offset / PAGE_SLOTS;
    uint page = WRITE_VECTORS == 2u ? vectors / 2u : vectors / WRITE_VECTORS;
    uint thread = page * PAGE_SLOTS + offset % PAGE_SLOTS;
    uvec4 header = output_of(thread, 0u);
    result = output_of(thread, WRITE_AT + vectors - page * WRITE_VECTORS);
    if (!has_written(header)) discard;
}
