// Replaces the pixels that the hazes shift.
#include "render/materials/distortion.glsl"

out vec4 color;

void main() {
    if (!distort(ivec2(gl_FragCoord.xy) - view.corner, color)) discard;
}
