// Gives each position the quads and the sorted particles of all earlier ones. One group does all of it.
#include "render/list/marks.glsl"

#ifdef SOFTWARE
#define THREADS 64u
#else
#define THREADS 1024u
#endif

// Threads add up the shares of their own block, and then the totals of the blocks before it.
const uint BLOCK_THREADS = 32u;

layout(local_size_x = THREADS) in;
layout(std430, binding = BINDING_DRAWN_PAGES) restrict readonly buffer DrawnPages { DrawnPage drawn_pages[]; };

shared uvec2 shares[THREADS], block_totals[THREADS / BLOCK_THREADS];

uvec2 amounts_at(uint position) {
    DrawnPage page = drawn_pages[position];
    return count_marks(marks_of(position, MARK_DRAWN)) * uvec2(page.quads, page.sort_group != 0u);
}

void write_starts(uint position, uvec2 starts) {
    marks[BLOCK_WORD(position) + BLOCK_START] = starts.x;
    marks[BLOCK_WORD(position) + BLOCK_SORTED_START] = starts.y;
}

void main() {
    uint thread = gl_LocalInvocationID.x, share = (work.z + THREADS - 1u) / THREADS;
    uint first = min(thread * share, work.z), end = min(first + share, work.z);
    uvec2 own = uvec2(0u), before = uvec2(0u);
    for (uint position = first; position < end; position++) own += amounts_at(position);
    shares[thread] = own;
    barrier();

    for (uint other = thread - thread % BLOCK_THREADS; other < thread; other++) before += shares[other];
    if ((thread + 1u) % BLOCK_THREADS == 0u) block_totals[thread / BLOCK_THREADS] = before + own;
    barrier();

    if (first == end) return;
    for (uint block = 0u; block < thread / BLOCK_THREADS; block++) before += block_totals[block];
    for (uint position = first; position < end; position++) {
        write_starts(position, before);
        before += amounts_at(position);
    }
    if (end == work.z) write_starts(end, before);
}
