// Blends the greatest of each page's bounds into those of its instance, with a point for each vec4 of them.
#include "layout/bounds.glsl"
#include "backends/fragment/passes/points.glsl"
#include "backends/fragment/passes/commit.glsl"

void main() {
    uint page = uint(gl_VertexID) / BOUNDS_VECTORS, vector = uint(gl_VertexID) % BOUNDS_VECTORS, instance = ~0u;
    amounts = vec4(DEAD);
    for (uint thread = page * PAGE_SLOTS; thread < (page + 1u) * PAGE_SLOTS; thread++) {
        uvec4 header = output_of(thread, 0u);
        if (!has_written(header)) continue;
        instance = header.y;
        amounts = max(amounts, uintBitsToFloat(output_of(thread, WRITE_AT + vector)));
    }
    blend_onto(instance * BOUNDS_VECTORS + vector, instance != ~0u);
}
