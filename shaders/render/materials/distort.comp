// Replaces the pixels that the hazes shift, on a surface whose texture is known, which spares the rasterizer.
#include "render/materials/distortion.glsl"

layout(local_size_x = TILE_SIDE, local_size_y = TILE_SIDE) in;
layout(binding = 0) uniform restrict writeonly image2D surface_image;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec4 color;
    if (all(lessThan(pixel, ivec2(view.size))) && distort(pixel, color)) imageStore(surface_image, pixel, color);
}
