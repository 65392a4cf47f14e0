// One span. pass_words[0].zw: its first texel, and its end.
#include "backends/fragment/passes/spans.glsl"

void main() {
    if (open_span()) cover_span(pass_words[0].z, pass_words[0].w, uvec2(0u));
}
