// Shades a ribbon's pixel.
#include "render/geometry_shading.glsl"

void main() { paint_surface(); }
