// Replaces the pixels that the hazes shift, on a surface whose texture is known, which spares the rasterizer. For the
// same reason it clears the shifts for the next draw.
#include "render/materials/distortion.glsl"

layout(local_size_x = TILE_SIDE, local_size_y = TILE_SIDE) in;
layout(binding = 0) uniform restrict writeonly image2D surface_image;
layout(binding = 1) uniform restrict writeonly image2D shifts_image;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    vec4 haze = texelFetch(shifts, pixel, 0), color;
    if (distort(pixel, haze, color)) imageStore(surface_image, pixel, color);
    if (haze.a != NO_HAZE) imageStore(shifts_image, pixel, vec4(0.0, 0.0, 0.0, NO_HAZE));
}
