// Shades a trail's pixel.
#define DRAWS_TRAILS
#include "render/geometry_shading.glsl"

void main() { material_surface(); }
