// Counts each digit in each tile.
#include "render/sort/sorting.glsl"

shared uint found[GROUP_THREADS];

void main() {
    uint thread = gl_LocalInvocationID.x, tile = gl_WorkGroupID.x;
    found[thread] = 0u;
    barrier();
    uint end = min((tile + 1u) * TILE_PAIRS, pair_count());
    for (uint i = tile * TILE_PAIRS + thread; i < end; i += GROUP_THREADS) atomicAdd(found[digit_of(pairs[i])], 1u);
    barrier();
    tables[TABLE_COUNTS(thread, TILES_OF(work.x)) + tile] = found[thread];
}
