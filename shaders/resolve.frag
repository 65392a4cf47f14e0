// Adds the accumulated light to any surface.
#include "library/view.glsl"
#include "library/light.glsl"

out vec4 color;

void main() { color = vec4(take_light(ivec2(gl_FragCoord.xy) - view.corner), 0.0); }
