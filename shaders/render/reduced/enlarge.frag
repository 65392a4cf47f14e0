// Lays a smaller surface over the full one. Each pixel blends the four that are nearest, and favours those at its own
// depth, so that particles end where the scene's edges do. work: the corner of the viewport in the full depth.
#include "render/view.glsl"

uniform uvec3 work;
layout(binding = UNIT_SURFACE) uniform sampler2D picture;
layout(binding = UNIT_DEPTH_COPY) uniform sampler2D small_depth;
layout(binding = UNIT_DEPTH) uniform sampler2D full_depth;

in vec2 uv;
out vec4 color;

// Distances that differ by less than this share count as the same.
const float SAME_DEPTH = 0.01;

float finite_distance(float depth) { return depth == view.far_depth ? 1e9 : distance_at(depth); }

void main() {
    ivec2 last = textureSize(picture, 0) - 1;
    vec2 place = uv * vec2(last + 1) - 0.5, between = fract(place);
    ivec2 low = max(ivec2(floor(place)), 0), high = min(ivec2(floor(place)) + 1, last);
    ivec2 pixels[4] = ivec2[](low, ivec2(high.x, low.y), ivec2(low.x, high.y), high);
    mat4 colors;
    for (int i = 0; i < 4; i++) colors[i] = texelFetch(picture, pixels[i], 0);
    if (colors == mat4(0.0)) discard;

    vec4 weights = vec4(1.0 - between.x, between.x, 1.0 - between.x, between.x) * vec4(vec2(1.0 - between.y), between.yy);
    if (view.depth_test != 0u) {
        float own = finite_distance(texelFetch(full_depth, ivec2(gl_FragCoord.xy) - view.corner + ivec2(work.xy), 0).r);
        for (int i = 0; i < 4; i++) {
            float other = finite_distance(texelFetch(small_depth, pixels[i], 0).r);
            float apart = max(abs(other - own) / max(max(abs(own), abs(other)), 1e-9), SAME_DEPTH);
            weights[i] = (weights[i] + 1e-3) / (apart * apart);
        }
    }
    color = colors * weights / dot(weights, vec4(1.0));
}
