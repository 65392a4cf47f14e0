// Halves a picture, rounding its sides up. work: the exposure's bits, and whether to take only the excess light.
//
// Each new texel is a tent that reaches its neighbours' centres, integrated over the old texels. The tents sum to one
// everywhere, so at any size a spark gives the same light wherever it is, and its glow does not flicker as it moves.
#include "layout/post_process.glsl"
#include "post/glow.glsl"

uniform uvec3 work;
layout(binding = POST_PROCESS_UNIT_PICTURE) uniform sampler2D picture;

out vec4 color;

// The area of the tent from -1 to 1 that lies between 0 and x.
vec2 tent_area(vec2 x) {
    x = clamp(x, -1.0, 1.0);
    return x - 0.5 * x * abs(x);
}

void main() {
    const int TAPS = 5;
    ivec2 size = textureSize(picture, 0);
    vec2 ratio = vec2(size) / vec2((size + 1) / 2);
    vec2 center = gl_FragCoord.xy * ratio;
    ivec2 first = ivec2(floor(center - ratio));
    vec2 weights[TAPS];
    for (int i = 0; i < TAPS; i++) {
        vec2 edge = vec2(first + i) - center;
        weights[i] = tent_area((edge + 1.0) / ratio) - tent_area(edge / ratio);
    }

    vec3 sum = vec3(0.0);
    for (int y = 0; y < TAPS; y++) {
        for (int x = 0; x < TAPS; x++) {
            vec3 light = texelFetch(picture, clamp(first + ivec2(x, y), ivec2(0), size - 1), 0).rgb;
            if (work.y != 0u) light = excess(exposed(light, uintBitsToFloat(work.x)));
            sum += light * (weights[x].x * weights[y].y);
        }
    }
    color = vec4(sum, 1.0);
}
