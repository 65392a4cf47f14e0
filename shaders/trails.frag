// Shades a trail's pixel.
#define DRAWS_TRAILS
#include "library/surface.glsl"

void main() { paint_surface(); }
