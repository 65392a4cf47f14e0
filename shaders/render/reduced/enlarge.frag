// Lays a smaller surface over the full one.
#include "render/reduced/enlarging.glsl"

out vec4 color;

void main() {
    color = enlarged(ivec2(gl_FragCoord.xy) - view.corner);
    if (color == vec4(0.0)) discard;
}
