// How many records and children each channel gets from the pages before a position in the order. It is a Fenwick tree:
// the sums do not depend on the order of the atomics, and only pages that fire pay for them.
// Before the tree, each position has two words with a bit for each slot that may fire. After the tree, one
// word counts the children that were asked for past MAX_CHILDREN_PER_STEP.

STORAGE(BINDING_SUMS, READS_AND_WRITES, uint, sums);

uint node_word(uint node, uint channel) {
    return 2u * (trigger_buffer.positions + (node - 1u) * trigger_buffer.channels + channel);
}

#define EXCESS_CHILDREN sums[node_word(trigger_buffer.positions + 1u, 0u)]

void add_to_sums(uint position, uint channel, uvec2 sum) {
    for (uint node = position + 1u; node <= trigger_buffer.positions && sum.x > 0u; node += node & (0u - node)) {
        atomicAdd(sums[node_word(node, channel)], sum.x);
        atomicAdd(sums[node_word(node, channel) + 1u], sum.y);
    }
}

uvec2 sum_before(uint position, uint channel) {
    uvec2 sum = uvec2(0u);
    for (uint node = position; node > 0u; node &= node - 1u) {
        sum += uvec2(sums[node_word(node, channel)], sums[node_word(node, channel) + 1u]);
    }
    return sum;
}

// Gives the children that were asked for past MAX_CHILDREN_PER_STEP, once.
uint take_excess_children() { return EXCESS_CHILDREN != 0u ? atomicExchange(EXCESS_CHILDREN, 0u) : 0u; }
