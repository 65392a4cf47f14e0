// Lays a smaller surface over a full one whose texture is known, which spares the rasterizer.
#include "layout/draw_list.glsl"
#include "render/reduced/enlarging.glsl"

layout(local_size_x = TILE_SIDE, local_size_y = TILE_SIDE) in;
layout(binding = UNIT_SURFACE) uniform sampler2D surface;
layout(binding = 0) uniform restrict writeonly image2D surface_image;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    vec4 color = enlarged(pixel);
    if (color != vec4(0.0)) imageStore(surface_image, pixel, color + texelFetch(surface, pixel, 0) * (1.0 - color.a));
}
