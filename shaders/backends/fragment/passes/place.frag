// Writes one place in the order of a draw list, or one of the pairs that are sorted first. A sorted position takes the
// addresses that the sort has left in its pairs. work.x: whether it is a pair.
#include "backends/fragment/passes/in_span.glsl"

uniform uvec3 work;

STORAGE(BINDING_DRAWN_PAGES, readonly, PlacedPage, placed_pages);
STORAGE(BINDING_MARKS, readonly, uvec4, marks);
STORAGE(BINDING_PAIRS, readonly, uvec4, pairs);

void main() {
    PlacedPage page = READ(placed_pages, span.z);
    uint offset = offset_in_span(), quads = work.x != 0u ? 1u : page.quads, slot = offset / quads;
    uvec4 mark = READ(marks, span.z * PAGE_SLOTS + slot);
    uvec2 pair = mark.z != 0u ? mark.xy : uvec2(~0u, NOT_DRAWN);
    if (work.x == 0u && page.group_end != 0u) pair = READ(pairs, page.first_pair + slot).xy;
    uint address = pair.y == NOT_DRAWN ? NOT_DRAWN : pair.y + 2u * (offset - slot * quads) * VERTEX_VECTORS;
    result = work.x != 0u ? uvec4(pair, page.group_first, page.group_end) : uvec4(address);
}
