// Replaces the pixels that the hazes shift.
#include "render/materials/distortion.glsl"

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - view.corner;
    if (!distort(pixel, texelFetch(shifts, pixel, 0), color)) discard;
}
