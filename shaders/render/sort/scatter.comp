// Moves each pair to its place by this pass's digit. Those with the same digit keep their order.
#include "render/sort/sorting.glsl"

layout(std430, binding = BINDING_SORTED) restrict writeonly buffer Sorted { uvec2 sorted[]; };

const uint MASK_WORDS = GROUP_THREADS / 32u;

// For each digit: where its next pair goes, and a bit for each thread that has one in this round.
shared uint places[GROUP_THREADS];
shared uint masks[MASK_WORDS][GROUP_THREADS];

void main() {
    uint thread = gl_LocalInvocationID.x, tile = gl_WorkGroupID.x;
    uint end = min((tile + 1u) * TILE_PAIRS, pair_count());
    masks[0][thread] = tables[TABLE_TOTALS + thread];
    barrier();
    uint smaller = 0u;
    for (uint digit = 0u; digit < thread && tile * TILE_PAIRS < end; digit++) smaller += masks[0][digit];
    uint next = smaller + tables[TABLE_COUNTS(thread, TILES_OF(work.x)) + tile];

    for (uint first = tile * TILE_PAIRS; first < end; first += GROUP_THREADS) {
        bool has_pair = first + thread < end;
        uvec2 pair = has_pair ? pairs[first + thread] : uvec2(0u);
        uint digit = digit_of(pair), own_word = thread / 32u, bit = 1u << (thread % 32u);
        barrier();
        places[thread] = next;
        for (uint word = 0u; word < MASK_WORDS; word++) masks[word][thread] = 0u;
        barrier();
        if (has_pair) atomicOr(masks[own_word][digit], bit);
        barrier();
        uint place = places[digit];
        for (uint word = 0u; word < MASK_WORDS; word++) {
            place += uint(bitCount(masks[word][digit] & (word < own_word ? ~0u : word == own_word ? bit - 1u : 0u)));
            next += uint(bitCount(masks[word][thread]));
        }
        if (has_pair) sorted[place] = pair;
    }
}
