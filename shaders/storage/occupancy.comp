// Counts the living in each page. work: pages, first word of the readback.
#define SLOT_ACCESS readonly
#include "storage/pages.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_TOTALS) restrict writeonly buffer Readback { uint readback[]; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= work.x) return;
    uint filled = pages[index].filled;
    uint living = 0u;
    for (uint slot = 0u; slot < filled; slot++) living += uint(!is_dead(slots[position_index(index, slot)]));
    readback[work.y + index] = living;
}
