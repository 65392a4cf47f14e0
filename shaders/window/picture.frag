// Shows a picture on an sRGB display. work: whether it holds sRGB values already, and not linear light.
#include "library/color.glsl"

uniform uvec3 work;

layout(binding = 0) uniform sampler2D picture;

out vec4 color;

void main() {
    vec3 stored = clamp(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb, 0.0, 1.0);
    color = vec4(work.x != 0u ? stored : to_srgb(stored), 1.0);
}
