// Covers the rectangle that the splats touched.
#define ACCUMULATORS_AS_TEXTURE
#include "render/view.glsl"
#include "render/splats/accumulators.glsl"

void main() {
    uvec4 sides = uvec4(header_word(0), header_word(1), header_word(2), header_word(3));
    vec2 low = min(view.size - vec2(sides.xy), vec2(sides.zw));
    vec2 corner = mix(low, vec2(sides.zw), vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4(corner / view.size * 2.0 - 1.0, 0.0, 1.0);
}
