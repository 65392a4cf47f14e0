// Finds the particles that a vertex shader draws: those of a list of pages, or if SORTED, of the sort's pairs.
// work: where the list starts, whether splats have drawn the small sprites, the number of the slab's first page.
// A stateless emitter that has no splats needs no list: its pages are in order.
#ifdef SORTED
#include "layout/sort.glsl"
layout(std430, binding = BINDING_TABLES) restrict readonly buffer Tables { uint tables[]; };
layout(std430, binding = BINDING_PAIRS) restrict readonly buffer Pairs { uvec2 pairs[]; };
#else
layout(std430, binding = BINDING_LISTS) restrict readonly buffer Lists { uint lists[]; };
#endif

// Takes a page and a slot in the order of drawing, and gives those that are stored. False past the last.
bool find_listed(uint page, inout uint slot, out Source source) {
#if defined(SORTED)
    uint entry = page * PAGE_SLOTS + slot;
    if (entry >= tables[TABLE_SEEN]) return false;
    slot = pairs[entry].y % PAGE_SLOTS;
    source = open_page(pairs[entry].y / PAGE_SLOTS);
#elif defined(STATELESS)
    source = open_page(work.y == 0u ? page : lists[work.x + page]);
#else
    source = open_page(lists[work.x + page] - work.z);
#endif
    return true;
}
