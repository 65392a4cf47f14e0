// Wind-blown snow, with dark ice where it is thin.
in vec3 position;
out vec4 pixel;

void main() {
    vec2 at = mat2(0.88, 0.47, -0.47, 0.88) * position.xz;
    vec3 drifts = noise(at * vec2(0.13, 0.22)), ripples = noise(at.yx * vec2(1.5, 0.55) + 3.0 * drifts.x);
    float grain = hash(floor(at * 22.0));
    float cover = smoothstep(0.12, 0.5, drifts.x + 0.22 * ripples.x + 0.07 * grain - 0.1);
    vec2 slope = 0.3 * drifts.yz + 0.13 * ripples.zy * cover;
    vec3 color = mix(vec3(0.3, 0.4, 0.52), SNOW, cover) * (0.96 + 0.07 * grain);
    pixel = vec4(color * light_at(position, normalize(vec3(slope.x, 1, slope.y))), 1);
}
