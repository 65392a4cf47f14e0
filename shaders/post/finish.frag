// Exposes a picture, trades a share of its excess light for the glow, and maps the tones.
// work: the bits of the exposure and of that share, and the tone map.
#include "layout/post_process.glsl"
#include "post/glow.glsl"

uniform uvec3 work;
layout(binding = POST_PROCESS_UNIT_PICTURE) uniform sampler2D picture;
layout(binding = POST_PROCESS_UNIT_GLOW) uniform sampler2D glow;

in vec2 uv;
out vec4 color;

// Leaves what a display can show alone, and takes the rest towards white: half way when the channels are 9 over in all.
vec3 bleach(vec3 light) {
    float over = dot(max(light - 1.0, 0.0), vec3(1.0 / 9.0));
    return mix(min(light, 1.0), vec3(1.0), over * over / (over * over + 1.0));
}

// Krzysztof Narkowicz's fit to the ACES curve.
vec3 filmic(vec3 light) {
    vec3 x = 0.6 * light;
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

vec3 tone_mapped(vec3 light) {
    if (work.z == TONE_MAP_BLEACH) return bleach(light);
    if (work.z == TONE_MAP_FILMIC) return filmic(light);
    if (work.z == TONE_MAP_REINHARD) return light / (1.0 + light);
    return light;
}

void main() {
    vec4 stored = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    vec3 light = exposed(stored.rgb, uintBitsToFloat(work.x));
    float share = uintBitsToFloat(work.y);
    if (share > 0.0) light += share * (enlarged(glow, uv) - excess(light));
    color = vec4(min(tone_mapped(light), 1.0), isnan(stored.a) ? 1.0 : clamp(stored.a, 0.0, 1.0));
}
