in vec3 position;
in vec3 local;
flat in vec3 color;
flat in vec4 finish;
out vec4 pixel;

// 1 in the gaps between a crate's boards, and 0 on them.
float gaps(vec3 normal) {
    vec3 inset = 0.5 - abs(local - 0.5);
    vec2 face = normal.y > 0.9 ? inset.xz : vec2(max(inset.x, inset.z), inset.y);
    float edge = min(face.x, face.y), board = abs(fract(face.y * 4.0) - 0.5);
    return edge < 0.12 ? 0.0 : max(smoothstep(0.2, 0.14, edge), 0.3 + 0.5 * smoothstep(0.35, 0.5, board));
}

void main() {
    float weathered = finish.x, planks = finish.y, embers = finish.z, glow = finish.w;
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    float mottle = noise(2.5 * position.xz + 1.7 * position.y).x, gap = planks * gaps(normal);

    float cover =
        (is_desert ? 0.0 : weathered) * smoothstep(0.0, 0.08, 0.55 * local.y + 0.6 * normal.y + 0.35 * mottle - 0.72);
    vec3 surface =
        mix(color * (1.0 - 0.75 * gap) * (1.0 - 0.3 * weathered * mottle), SNOW * (1.35 - 0.15 * mottle), cover);
    // Paint and wood get a little white light, or the blue night would drain them.
    vec3 fill = (1.0 - weathered) * (is_desert ? vec3(0.08) : vec3(0.3, 0.24, 0.16)) * (0.5 + 0.5 * normal.y);
    vec3 light = light_at(position, normal) + fill + glow;
    pixel = in_fog(surface * light + vec3(3, 0.5, 0.04) * embers * gap * gap * mottle, position);
}
