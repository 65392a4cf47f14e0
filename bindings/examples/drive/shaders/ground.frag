in vec3 position;
out vec4 pixel;

// Wind-blown, with dark ice where it is thin.
vec3 snow(vec2 at, float grain, out vec2 slope) {
    vec3 drifts = noise(at * vec2(0.13, 0.22)), ripples = noise(at.yx * vec2(1.5, 0.55) + 3.0 * drifts.x);
    float cover = smoothstep(0.12, 0.5, drifts.x + 0.22 * ripples.x + 0.07 * grain - 0.1);
    slope = 0.3 * drifts.yz + 0.13 * ripples.zy * cover;
    return mix(vec3(0.3, 0.4, 0.52), SNOW, cover);
}

// Rippled dunes, with the fort's old paving between them.
vec3 sand(vec2 at, float grain, out vec2 slope) {
    vec3 dunes = noise(at * vec2(0.16, 0.11)), bends = noise(at * 0.6);
    float cover = smoothstep(0.2, 0.36, dunes.x + 0.16 * bends.x + 0.05 * grain - 0.08);
    float ripple = sin(at.x * 7.0 + 5.0 * bends.x + 16.0 * dunes.x);
    slope = 0.14 * dunes.yz + vec2(0.11 * ripple * cover * dunes.x, 0);
    vec2 slab = position.xz / 1.6, inset = 0.5 - abs(fract(slab) - 0.5);
    float stone = (0.75 + 0.25 * hash(floor(slab))) * (0.5 + 0.5 * smoothstep(0.015, 0.05, min(inset.x, inset.y)));
    return mix(vec3(0.42, 0.38, 0.4) * stone, vec3(0.64, 0.5, 0.32), cover);
}

void main() {
    vec2 at = mat2(0.88, 0.47, -0.47, 0.88) * position.xz, slope;
    float grain = hash(floor(at * 22.0));
    vec3 color = (is_desert ? sand(at, grain, slope) : snow(at, grain, slope)) * (0.96 + 0.07 * grain);
    pixel = in_fog(color * light_at(position, normalize(vec3(slope.x, 1, slope.y))), position);
}
