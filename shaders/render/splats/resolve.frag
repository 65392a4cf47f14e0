// Adds the accumulated light to any surface. It only reads, so a multisampled pixel may be shaded twice.
#define ACCUMULATORS_AS_TEXTURE
#include "render/view.glsl"
#include "render/splats/accumulators.glsl"

out vec4 color;

void main() { color = vec4(light_at(pixel_index(ivec2(gl_FragCoord.xy) - view.corner)), 0.0); }
