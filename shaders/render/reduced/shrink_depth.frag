// Gives each pixel of a smaller surface one depth from the block that it stands for. On a flat part of the scene that
// is the depth at its centre, so that what lies on a floor still shows. Elsewhere neighbours take the nearest and the
// farthest in turn, so that both sides of an edge, and a thin object too, have a pixel nearby at their own depth.
// work: the corner of the viewport in the full depth, and the side of a block.
#include "render/view.glsl"

uniform uvec3 work;
layout(binding = UNIT_DEPTH) uniform sampler2D full_depth;

in vec2 uv;
out float depth;

// A block is flat if no depth strays from one plane by more than this share of their range.
const float FLATNESS = 0.1;

ivec2 inside(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(view.size) - 1); }
float depth_at(ivec2 pixel) { return texelFetch(full_depth, pixel + ivec2(work.xy), 0).r; }

void main() {
    int side = int(work.z);
    vec2 center = uv * view.size;
    ivec2 corner = ivec2(round(center - 0.5 * float(side))), first = inside(corner), last = inside(corner + side - 1);
    float start = depth_at(first), least = start, greatest = start, stray = 0.0;
    vec2 slope = vec2(depth_at(ivec2(last.x, first.y)), depth_at(ivec2(first.x, last.y))) - start;
    slope /= vec2(max(last - first, 1));
    for (int i = 0; i < side * side; i++) {
        ivec2 pixel = inside(corner + ivec2(i % side, i / side));
        float found = depth_at(pixel);
        least = min(least, found);
        greatest = max(greatest, found);
        stray = max(stray, abs(found - start - dot(slope, vec2(pixel - first))));
    }
    // A straight edge through a block of four looks like a slope, but for the pixels beyond.
    for (int i = 0; i < 2; i++) {
        ivec2 pixel = inside(i == 0 ? first - 1 : last + 1);
        stray = max(stray, abs(depth_at(pixel) - start - dot(slope, vec2(pixel - first))));
    }
    bool takes_least = (int(gl_FragCoord.x) + int(gl_FragCoord.y)) % 2 == 0;
    depth = takes_least ? least : greatest;
    if (stray < FLATNESS * (greatest - least))
        depth = clamp(start + dot(slope, center - 0.5 - vec2(first)), least, greatest);
    gl_FragDepth = depth;
}
