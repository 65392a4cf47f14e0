// Writes the slot and the columns of a particle: see backends/compute/slots.glsl. A thread does not read back what it
// has written.

// Columns are committed by whole texels, so those of this part start out as they were.
void open_slot(uint page, uint slot, uint stride) {
    output_header.x = page * PAGE_SLOTS + slot;
    uint part_start = output_part * uint(OUTPUT_TARGETS);
    uint end = min(part_start + uint(OUTPUT_TARGETS), FIRST_AT + min((stride + 3u) / 4u, FIRST_VECTORS));
    for (uint vector = max(part_start, FIRST_AT); vector < end; vector++)
        unpack(BINDING_COLUMNS, COLUMN_INDEX(page, slot, 4u * (vector - FIRST_AT), stride) / 4u,
               results[vector - part_start]);
}

void write_slot(uint page, uint slot, uvec4 place, uvec4 motion) {
    output_header.x = page * PAGE_SLOTS + slot;
    output_header.z |= WROTE_SLOT;
    put(1u, place);
    put(2u, motion);
}

#define rewrite_slot write_slot

void set_column(uint column, uint word) {
    output_header.z |= WROTE_FIRST;
    uint vector = FIRST_AT + column / 4u;
    if (is_in_part(vector)) results[vector % uint(OUTPUT_TARGETS)][column % 4u] = word;
}

#define SET_COLUMN(column, word) set_column(column, word)
