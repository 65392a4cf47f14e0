// Covers the places that each position of a draw list has in the order, or among the pairs that are sorted. A span's
// first detail is its position. work.x: whether it is the pairs.
#include "backends/fragment/passes/spans.glsl"

STORAGE(BINDING_DRAWN_PAGES, readonly, PlacedPage, placed_pages);

void main() {
    if (!open_span()) return;
    PlacedPage page = READ(placed_pages, span_number());
    uint first = work.x != 0u ? page.first_pair : page.start;
    uint count = work.x == 0u ? page.slots * page.quads : page.group_end != 0u ? page.slots : 0u;
    cover_span(first, first + count, uvec2(span_number(), 0u));
}
