// Shades a ribbon's pixel.
#include "library/surface.glsl"

void main() { paint_surface(); }
