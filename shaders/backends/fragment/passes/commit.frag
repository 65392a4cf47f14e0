// Copies one vec4 from the outputs to storage, if its thread has written it.
#include "backends/fragment/passes/in_span.glsl"
#include "backends/fragment/passes/commit.glsl"

void main() {
    uint offset = offset_in_span();
    bool is_by_slot = WRITE_LIES == LIES_BY_SLOT;
    uint later = is_by_slot ? offset % PAGE_SLOTS - span.w : uint((float(offset) + 0.5) / float(WRITE_VECTORS));
    uint vector = is_by_slot ? offset / PAGE_SLOTS : offset - later * WRITE_VECTORS;
    uint thread = span.z + min(later, PAGE_SLOTS - 1u - span.z % PAGE_SLOTS);
    uvec4 header = output_of(thread, 0u);
    result = output_of(thread, WRITE_AT + vector);
    if (thread != span.z + later || !has_written(header)) discard;
}
