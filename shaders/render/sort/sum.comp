// A group for each digit replaces its count in each tile with its count in all earlier ones, and writes its total. With
// only one tile, there is one group, and a thread for each digit.
#include "render/sort/sorting.glsl"

// A software driver pays for each thread, and there are seldom many tiles.
const uint SHARERS = 32u;

shared uint shares[SHARERS];

void main() {
    uint thread = gl_LocalInvocationID.x, digit = gl_WorkGroupID.x, tiles = TILES_OF(work.x);
    uint share = (tiles + SHARERS - 1u) / SHARERS, start = TABLE_COUNTS(digit, tiles);
    uint first = min(thread * share, tiles), end = min(first + share, tiles);
    uint own = 0u;
    for (uint tile = first; tile < end; tile++) own += tables[start + tile];
    if (thread < SHARERS) shares[thread] = own;
    barrier();
    if (tiles == 1u) {
        tables[TABLE_TOTALS + thread] = tables[TABLE_COUNTS(thread, 1u)];
        tables[TABLE_COUNTS(thread, 1u)] = 0u;
    }
    if (thread >= SHARERS || tiles == 1u) return;

    uint before = 0u;
    for (uint other = 0u; other < thread; other++) before += shares[other];
    for (uint tile = first; tile < end; tile++) {
        uint count = tables[start + tile];
        tables[start + tile] = before;
        before += count;
    }
    if (thread == SHARERS - 1u) tables[TABLE_TOTALS + digit] = before;
}
