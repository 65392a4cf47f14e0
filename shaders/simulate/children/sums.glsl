// How many records and children each outlet gets from the pages before a position in the order. It is a Fenwick tree:
// the sums do not depend on the order of the atomics, and only pages that fire pay for them.
// Before the tree, each position has two words with a bit for each slot that fires.
#include "layout/children.glsl"

layout(std140, binding = UNIFORM_OUTBOX) uniform OutboxBlock { Outbox outbox; };
layout(std430, binding = BINDING_SUMS) restrict buffer Sums { uint sums[]; };

uint node_word(uint node, uint outlet) { return 2u * (outbox.positions + (node - 1u) * outbox.outlets + outlet); }

void add_to_sums(uint position, uint outlet, uvec2 sum) {
    for (uint node = position + 1u; node <= outbox.positions && sum.x > 0u; node += node & (0u - node)) {
        atomicAdd(sums[node_word(node, outlet)], sum.x);
        atomicAdd(sums[node_word(node, outlet) + 1u], sum.y);
    }
}

uvec2 sum_before(uint position, uint outlet) {
    uvec2 sum = uvec2(0u);
    for (uint node = position; node > 0u; node &= node - 1u) {
        sum += uvec2(sums[node_word(node, outlet)], sums[node_word(node, outlet) + 1u]);
    }
    return sum;
}

uint first_record(uint outlet) { return uint(outbox.regions[outlet].x); }
uint record_room(uint outlet) { return uint(outbox.regions[outlet].y); }
