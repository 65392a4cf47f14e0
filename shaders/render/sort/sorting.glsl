// What the three kernels of a pass share. work: the most pairs that there can be, the pass's shift, the list's
// positions.
#include "render/list/marks.glsl"
#include "layout/sort.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_TABLES) restrict buffer Tables { uint tables[]; };
layout(std430, binding = BINDING_PAIRS) restrict readonly buffer Pairs { uvec2 pairs[]; };
layout(std430, binding = BINDING_DRAWN_PAGES) restrict readonly buffer DrawnPages { DrawnPage drawn_pages[]; };

uint pair_count() { return marks[BLOCK_WORD(work.z) + BLOCK_SORTED_START]; }

uint digit_of(uvec2 pair) {
    uint key = work.y < KEY_BITS ? pair.x : drawn_pages[pair.y / PAGE_SLOTS].sort_group;
    return (key >> work.y % KEY_BITS) % GROUP_THREADS;
}
