// Turns linear light, which has no upper limit, into what a display shows.
uniform sampler2D picture;
uniform vec2 size;
uniform int samples; // along each side of a pixel: 1 or 2
out vec4 pixel;

vec3 tone_map(vec3 light) {
    light += 0.04 * max(light.r + light.g + light.b - 2.0, 0.0);
    return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14); // Narkowicz's fit to ACES
}

void main() {
    vec2 from_centre = gl_FragCoord.xy / size - 0.5;
    float vignette = 1.0 - 1.2 * dot(from_centre, from_centre);
    vec3 sum = vec3(0);
    for (int i = 0; i < samples * samples; i++)
        sum += tone_map(vignette * texelFetch(picture, ivec2(gl_FragCoord.xy) * samples + ivec2(i & 1, i >> 1), 0).rgb);
    pixel = vec4(sqrt(sum) / float(samples), 1);
}
