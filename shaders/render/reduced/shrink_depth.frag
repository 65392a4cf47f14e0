// Gives each pixel of a smaller surface one depth from the block that it stands for. Neighbours take the nearest and
// the farthest in turn, so that both sides of an edge, and a thin object too, have a pixel nearby at their own depth.
// work: the corner of the viewport in the full depth, and the side of a block.
#include "render/view.glsl"

uniform uvec3 work;
layout(binding = UNIT_DEPTH) uniform sampler2D full_depth;

in vec2 uv;
out float depth;

void main() {
    int side = int(work.z);
    ivec2 corner = ivec2(round(uv * view.size - 0.5 * float(side)));
    bool takes_least = (int(gl_FragCoord.x) + int(gl_FragCoord.y)) % 2 == 0;
    depth = takes_least ? 1.0 : 0.0;
    for (int i = 0; i < side * side; i++) {
        ivec2 pixel = clamp(corner + ivec2(i % side, i / side), ivec2(0), ivec2(view.size) - 1);
        float found = texelFetch(full_depth, pixel + ivec2(work.xy), 0).r;
        depth = takes_least ? min(depth, found) : max(depth, found);
    }
    gl_FragDepth = depth;
}
