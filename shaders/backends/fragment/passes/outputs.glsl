// Reads what a kernel's last draw has left in the outputs. pass_words[1].xy: the parts of a thread, and the bits of the
// number of vec4s in a part.
layout(binding = UNIT_OUTPUTS) uniform usampler2DArray outputs;

// `thread` counts from the draw's first.
uvec4 output_of(uint thread, uint vector) {
    uint block = thread / PAGE_SLOTS * pass_words[1].x + (vector >> pass_words[1].y), within = thread % PAGE_SLOTS;
    uvec2 corner = uvec2(block % OUTPUT_BLOCKS_ACROSS, block / OUTPUT_BLOCKS_ACROSS) * OUTPUT_BLOCK_SIDE;
    uvec2 at = corner + uvec2(within % OUTPUT_BLOCK_SIDE, within / OUTPUT_BLOCK_SIDE);
    return texelFetch(outputs, ivec3(at, vector & (1u << pass_words[1].y) - 1u), 0);
}
