// Adds the accumulated light to a surface whose texture is known, which spares the rasteriser, and leaves the
// accumulators zero.
#include "render/view.glsl"
#include "render/splats/accumulators.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(binding = UNIT_SURFACE) uniform sampler2D surface;
layout(binding = 0) uniform restrict writeonly image2D surface_image;

void clear_accumulators(uint pixel) {
#ifdef PACKED_ACCUMULATORS
    light[2u * pixel] = light[2u * pixel + 1u] = 0u;
    if (!has_overflowed()) return;
#endif
    uint word = channels_index(pixel);
    light[word] = light[word + 1u] = light[word + 2u] = 0u;
}

// A group takes a stretch of one row.
void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec4 sides = bounds;
    if (any(lessThan(pixel, ivec2(view.size) - sides.xy)) || any(greaterThanEqual(pixel, sides.zw))) return;
    uint index = pixel_index(pixel);
    vec3 amount = light_at(index);
    if (amount == vec3(0.0)) return;
    clear_accumulators(index);
    imageStore(surface_image, pixel, texelFetch(surface, pixel, 0) + vec4(amount, 0.0));
}
