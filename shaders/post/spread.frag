// Blends the mean of the coarser levels into the next finer one, so that each level has an equal share.
// work: how many levels that mean holds.
#include "layout/post_process.glsl"
#include "post/glow.glsl"

uniform uvec3 work;
layout(binding = POST_PROCESS_UNIT_PICTURE) uniform sampler2D coarser;

in vec2 uv;
out vec4 color;

void main() { color = vec4(enlarged(coarser, uv), float(work.x) / float(work.x + 1u)); }
