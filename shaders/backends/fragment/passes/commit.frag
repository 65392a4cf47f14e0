// Copies one vec4 from the outputs to storage, if its thread has written it.
#include "backends/fragment/passes/in_span.glsl"
#include "backends/fragment/passes/commit.glsl"

void main() {
    uint offset = offset_in_span();
    bool is_by_slot = WRITE_LIES == LIES_BY_SLOT;
    uint later = is_by_slot ? offset % PAGE_SLOTS - span.w : offset / WRITE_VECTORS;
    uint vector = is_by_slot ? offset / PAGE_SLOTS : offset - later * WRITE_VECTORS;
    if (later >= PAGE_SLOTS - span.z % PAGE_SLOTS || !has_written(output_of(span.z + later, 0u))) discard;
    result = output_of(span.z + later, WRITE_AT + vector);
}
