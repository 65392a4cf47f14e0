// Blends what the headers of each page's threads have counted into the tallies, which have a texel for each set of
// counters. Its y counts the change in the living by eights, so that floats hold it exactly, and its x has the rest.
// Its w is the highest fault. A second point for each page adds its dropped births to the first texel, which no set
// has, as the lower half of a word in y and the upper in z. pass_words[0].y: the pages.
#include "backends/fragment/passes/points.glsl"
#include "backends/fragment/passes/commit.glsl"

void main() {
    uint page = uint(gl_VertexID) % pass_words[0].y, counters = 0u, fault = 0u, dropped = 0u;
    int living = 0;
    for (uint slot = 0u; slot < PAGE_SLOTS; slot++) {
        uvec4 header = output_of(page * PAGE_SLOTS + slot, WRITE_AT);
        counters = max(counters, header.z & COUNTERS_MASK);
        living += int((header.z & COUNTS_BIRTH) != 0u) - int((header.z & COUNTS_DEATH) != 0u);
        dropped += (header.z & COUNTS_DROPPED) != 0u ? header.w : 0u;
        fault = max(fault, (header.z & COUNTS_DROPPED) != 0u ? 0u : header.w);
    }
    bool is_second = uint(gl_VertexID) >= pass_words[0].y;
    amounts = is_second ? vec4(0.0, dropped & 0xffffu, dropped >> 16, 0.0) : vec4(living & 7, living >> 3, 0.0, fault);
    blend_onto(is_second ? 0u : counters, amounts != vec4(0.0));
}
