// Runs one part of one thread. pass_words[0].xy: the first thread of the draw, and the parts of each.
#undef main

layout(location = 0) out uvec4 targets[OUTPUT_TARGETS];

void main() {
    uvec2 block = uvec2(gl_FragCoord.xy) / OUTPUT_BLOCK_SIDE, within = uvec2(gl_FragCoord.xy) % OUTPUT_BLOCK_SIDE;
    uint number = block.y * OUTPUT_BLOCKS_ACROSS + block.x, parts = pass_words[0].y;
    thread_number = pass_words[0].x + number / parts * PAGE_SLOTS + within.y * OUTPUT_BLOCK_SIDE + within.x;
    output_part = number % parts;
    output_header = uvec4(0u);
    results[0] = results[1] = results[2] = results[3] = uvec4(0u);
#if OUTPUT_TARGETS == 8
    results[4] = results[5] = results[6] = results[7] = uvec4(0u);
#endif

    run_thread();

    put(0u, output_header);
    targets[0] = results[0];
    targets[1] = results[1];
    targets[2] = results[2];
    targets[3] = results[3];
#if OUTPUT_TARGETS == 8
    targets[4] = results[4];
    targets[5] = results[5];
    targets[6] = results[6];
    targets[7] = results[7];
#endif
}
