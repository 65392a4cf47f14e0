// Works out the sums that backends/fragment/sums.glsl reads, in three passes, each with a texel for each channel. The
// first adds up the tallies of each position, and the second those of each block of positions. The third adds up all
// that comes before each position. work.x: the pass.
#include "simulate/children/sums.glsl"
#include "backends/fragment/passes/in_span.glsl"

uniform uvec3 work;

STORAGE(BINDING_RECORDS, readonly, uint, tallies);
STORAGE(BINDING_SLOTS, readonly, uvec4, position_totals);
STORAGE(BINDING_COLUMNS, readonly, uvec4, block_totals);

uvec2 add_positions(uint first, uint end, uint channel) {
    uvec2 sum = uvec2(0u);
    for (; first < end; first++) sum += READ(position_totals, first * trigger_buffer.channels + channel).xy;
    return sum;
}

void main() {
    uint texel = span.x + offset_in_span(), number = texel / trigger_buffer.channels;
    uint channel = texel % trigger_buffer.channels;
    uvec2 sum = uvec2(0u);
    if (work.x == 0u) {
        uint first = number % PASSAGE_PAGES * PAGE_SLOTS;
        for (uint slot = first; slot < first + PAGE_SLOTS; slot++)
            sum += fired_in(READ(tallies, slot * (4u * TALLY_VECTORS) + channel));
    } else if (work.x == 1u) {
        sum = add_positions(number * SUMMED_BLOCK, (number + 1u) * SUMMED_BLOCK, channel);
    } else {
        sum = add_positions(number - number % SUMMED_BLOCK, number, channel);
        for (uint block = 0u; block < number / SUMMED_BLOCK; block++)
            sum += READ(block_totals, block * trigger_buffer.channels + channel).xy;
    }
    result = uvec4(sum, 0u, 0u);
}
