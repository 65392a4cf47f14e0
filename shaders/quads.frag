// Shades a quad's pixel.
#include <sprite>
#include "library/coverage.glsl"

noperspective in vec2 uv;
flat in vec4 paint_color;
flat in vec4 paint_frames;
flat in vec2 paint_size;

out vec4 color;

void main() {
    color = shade(Paint(paint_color, paint_frames, paint_size), uv);
#ifdef BLEND_CUTOUT
    if (color.a < 0.5) discard;
    color /= color.a;
#endif
}
