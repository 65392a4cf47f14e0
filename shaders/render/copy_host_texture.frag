// Copies one cell of a game's own texture, and stores it as runtime/assets/texels.c does an image's. work: the cell's
// first texel in x and y, and in z the COPY_ flags.
#include "layout/host_texture.glsl"
#include "library/color.glsl"

layout(binding = UNIT_HOST_TEXTURE) uniform sampler2D source;
uniform uvec3 work;

out vec4 color;

bool is_copied(uint flag) { return (work.z & flag) != 0u; }

void main() {
    if (is_copied(COPY_SIZE)) {
        color = vec4((textureSize(source, 0).xxyy >> ivec4(0, 8, 0, 8)) & 255) / 255.0;
        return;
    }
    ivec2 at = ivec2(work.xy) + ivec2(gl_FragCoord.xy);
    if (is_copied(COPY_FLIPS)) at.y = textureSize(source, 0).y - 1 - at.y;
    // A half float holds no more, and an infinity or a NaN would spread through the mipmaps.
    vec4 texel = texelFetch(source, at, 0);
    texel = mix(texel, vec4(0.0), greaterThan(floatBitsToUint(texel) & 0x7fffffffu, uvec4(0x7f800000u)));
    color = clamp(texel, vec4(0.0), vec4(vec3(65504.0), 1.0));
    if (is_copied(COPY_DIVIDES) && color.a > 0.0) color.rgb /= color.a;
    if (is_copied(COPY_DECODES)) color.rgb = to_linear(color.rgb);
    if (is_copied(COPY_ENCODES)) color.rgb = to_srgb(color.rgb);
    if (is_copied(COPY_MULTIPLIES) && (color.a > 0.0 || !is_copied(COPY_DIVIDES))) color.rgb *= color.a;
    if (is_copied(COPY_BRIGHTNESS)) color = vec4(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)));
    color = min(color, 65504.0);
}
