#include "library/color.glsl"

layout(binding = 0) uniform sampler2D picture;

in vec2 uv;
in vec4 tint;
flat in uint is_light;

out vec4 color;

void main() {
    if (is_light != 0u) {
        vec3 light = texelFetch(picture, ivec2(uv * vec2(textureSize(picture, 0))), 0).rgb;
        color = vec4(to_srgb(clamp(light, 0.0, 1.0)), 1.0);
    } else {
        color = texture(picture, uv) * tint;
    }
}
