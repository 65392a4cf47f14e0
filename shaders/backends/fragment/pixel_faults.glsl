// A pixel cannot write to the counters. So an emitter whose `pixel` can fail is drawn once more, small, into the second
// layer of the outputs. Each pixel that fails there leaves a header for passes/tally.vert.
// pass_words[0].x: the side of that picture, or 0 in the usual draw.
#define SEEKS_FAULTS

layout(location = 1) out uvec4 fault_header;
uvec4 found_fault = uvec4(0u);

void report_pixel_fault(uint counters, uint fault) { found_fault = uvec4(0u, 0u, counters, fault); }

ivec2 pixel_to_shade() {
    float side = float(pass_words[0].x);
    return side == 0.0 ? ivec2(gl_FragCoord.xy) - view.corner : ivec2(gl_FragCoord.xy * view.size / side);
}

// In the small picture, a pixel that has not failed is discarded.
bool has_found_fault() {
    if (pass_words[0].x != 0u && found_fault.w == 0u) discard;
    fault_header = found_fault;
    return pass_words[0].x != 0u;
}
