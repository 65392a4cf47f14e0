// Writes the order of a draw list, and the command of each run. Particles that are sorted take two passes: the first
// lists them as pairs for the sort, and the second, which has no runs, gives the places of each to the particle that
// the sort has put there. work: runs, where the order starts, positions.
#include "render/list/marks.glsl"
#include "layout/sort.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_DRAWN_PAGES) restrict readonly buffer DrawnPages { DrawnPage drawn_pages[]; };
layout(std430, binding = BINDING_DRAW_RUNS) restrict readonly buffer DrawRuns { DrawRun draw_runs[]; };
layout(std430, binding = BINDING_ORDER) restrict buffer Order { uint order[]; };
layout(std430, binding = BINDING_PAIRS) restrict buffer Pairs { uvec2 pairs[]; };

void write_command(uint number) {
    DrawRun run = draw_runs[number];
    uint start = marks[BLOCK_WORD(run.first) + BLOCK_START], end = marks[BLOCK_WORD(run.end) + BLOCK_START];
    uint at = number * COMMAND_WORDS;
    order[at] = run.vertices != 0u ? run.vertices : 6u * min(end - start, PAGE_SLOTS);
    order[at + 1u] = run.vertices != 0u ? (end - start) * run.passes : (end - start + PAGE_SLOTS - 1u) / PAGE_SLOTS;
    order[at + 2u] = order[at + 3u] = order[at + 4u] = 0u;
    order[at + RUN_START] = start;
    order[at + RUN_END] = end;
    order[at + RUN_PASSES] = run.passes;
}

uint marks_below(uvec2 marked, uint slot) {
    uint below = (1u << slot % 32u) - 1u;
    return count_marks(marked & (slot < 32u ? uvec2(below, 0u) : uvec2(~0u, below)));
}

void main() {
    bool follows_sort = work.x == 0u;
    if (gl_GlobalInvocationID.x < work.x) write_command(gl_GlobalInvocationID.x);
    uint position = gl_GlobalInvocationID.x / PAGE_THREADS;
    if (position >= work.z) return;
    DrawnPage page = drawn_pages[position];
    if (follows_sort && page.sort_group == 0u) return;

    uvec2 marked = marks_of(position, MARK_DRAWN);
    for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < end_of(marked); slot += PAGE_THREADS) {
        if (!is_marked(marked, slot)) continue;
        uint rank = marks_below(marked, slot), item = position * PAGE_SLOTS + slot;
        uint pair = marks[BLOCK_WORD(position) + BLOCK_SORTED_START] + rank;
        if (follows_sort) {
            item = pairs[pair].y;
        } else if (page.sort_group != 0u) {
            pairs[pair] = uvec2(marks[item_word(0u, item) + ITEM_KEY], item);
            continue;
        }
        uint at = work.y + marks[BLOCK_WORD(position) + BLOCK_START] + rank * page.quads;
        uint address = marks[item_word(0u, item) + ITEM_ADDRESS];
        for (uint quad = 0u; quad < page.quads; quad++) order[at + quad] = address + 2u * quad * VERTEX_VECTORS;
    }
}
