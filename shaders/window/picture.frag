// Shows linear light on an sRGB display.
#include "library/color.glsl"

layout(binding = 0) uniform sampler2D picture;

out vec4 color;

void main() { color = vec4(to_srgb(clamp(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb, 0.0, 1.0)), 1.0); }
