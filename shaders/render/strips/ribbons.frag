// Shades a ribbon's pixel.
#include "render/geometry_shading.glsl"

void main() { material_surface(); }
