#version 430 core
// The start of every shader: the camera, and the level's light and fog.

uniform mat4 camera;
uniform vec3 eye;
uniform bool is_shadow, is_desert;
uniform vec3 to_sun, sun, sky;
uniform vec3 fog; // sRGB
uniform vec2 fog_range;
uniform vec4 car; // its x and z, and those of the way that it faces
uniform int light_count;
uniform vec3 lights[16]; // each one's position, and then its colour

const vec3 SNOW = vec3(0.82, 0.88, 0.95);

float hash(vec2 cell) {
    vec2 mixed = 50.0 * fract(cell * 0.3183 + vec2(0.71, 0.113));
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}

// From 0 to 1, and then its slope along each axis.
vec3 noise(vec2 at) {
    vec2 cell = floor(at), part = at - cell, eased = part * part * (3.0 - 2.0 * part);
    float a = hash(cell), b = hash(cell + vec2(1, 0)), c = hash(cell + vec2(0, 1)), d = hash(cell + 1.0);
    vec2 rise = vec2(b, c) - a + (a - b - c + d) * eased.yx;
    return vec3(a + rise.x * eased.x + (c - a) * eased.y, 6.0 * part * (1.0 - part) * rise);
}

vec3 car_lights(vec2 at) {
    vec2 offset = at - car.xy;
    float ahead = dot(offset, car.zw), aside = abs(dot(offset, vec2(-car.w, car.z)));
    float reach = max(ahead - 2.0, 0.0), behind = max(-ahead - 1.9, 0.0);
    float beam = smoothstep(1.0, 0.3, abs(aside - 0.6) / (0.4 + 0.33 * reach)) * reach / (1.0 + reach * reach * 0.12);
    float tail = behind * smoothstep(2.4, 0.0, length(vec2(behind, aside)));
    return vec3(0.3, 0.25, 0.15) * beam * smoothstep(17.0, 2.0, reach) + vec3(0.7, 0.01, 0) * tail;
}

vec3 light_at(vec3 position, vec3 normal) {
    vec3 light = sky * (0.8 + 0.2 * normal.y) + (is_shadow ? vec3(0) : sun * max(dot(normal, to_sun), 0.0));
    for (int i = 0; i < light_count; i++) {
        vec3 way = lights[2 * i] - position;
        float nearness = inversesqrt(dot(way, way) + 2.0);
        light += lights[2 * i + 1] * max(dot(normal, way), 0.0) * nearness * nearness * nearness;
    }
    float in_yard = float(all(lessThan(abs(position.xz), vec2(24.1, 16.1))));
    return light + in_yard * car_lights(position.xz) * (0.25 + 0.75 * abs(dot(normal, vec3(-car.z, 0.6, -car.w))));
}

// The same sum as mote does for its particles, from the same numbers.
vec4 in_fog(vec3 light, vec3 position) {
    float hidden = clamp((distance(position, eye) - fog_range.x) / (fog_range.y - fog_range.x), 0.0, 1.0);
    return vec4(mix(light, pow((fog + 0.055) / 1.055, vec3(2.4)), hidden), 1);
}
