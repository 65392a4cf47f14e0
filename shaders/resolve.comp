// Adds the accumulated light to a surface whose texture is known, which spares the rasteriser.
#include "library/view.glsl"
#include "library/light.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(binding = UNIT_SURFACE) uniform sampler2D surface;
layout(binding = 0) uniform restrict writeonly image2D surface_image;

// A group takes a stretch of one row.
void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec4 sides = bounds;
    if (any(lessThan(pixel, ivec2(view.size) - sides.xy)) || any(greaterThanEqual(pixel, sides.zw))) return;
    vec3 added = take_light(pixel);
    if (added != vec3(0.0)) imageStore(surface_image, pixel, texelFetch(surface, pixel, 0) + vec4(added, 0.0));
}
