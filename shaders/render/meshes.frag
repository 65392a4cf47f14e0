// Shades a mesh particle's pixel.
#include "render/geometry_shading.glsl"

void main() {
    bool is_back = dot(depth_surface_normal(), surface_normal) < 0.0;
    material_surface();
#if !defined(BLEND_CUTOUT) && !defined(BLEND_ADD)
    // It writes no depth, so its back would be drawn over its front.
    if (is_back) discard;
#endif
}
