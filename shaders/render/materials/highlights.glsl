// Adds Blinn and Phong's highlights to the lighting. lighting.glsl calls `highlight_of` for each light that it sums.
vec3 highlights, highlighted_normal, highlighted_to_eye;
float highlight_power;

float highlight_of(vec3 to_light) {
    vec3 halfway = to_light + highlighted_to_eye;
    return pow(max(dot(highlighted_normal, halfway) * inversesqrt(max(dot(halfway, halfway), 1e-12)), 1e-12),
               highlight_power);
}

#include "render/lighting.glsl"

// As `light_on`. `highlight` is the light that glances off towards the eye.
vec3 light_with_highlights(vec3 position, vec3 normal, float wrap, float shininess, out vec3 highlight) {
    highlights = vec3(0.0);
    highlighted_normal = normal;
    highlighted_to_eye = normalize(towards_eye(position));
    highlight_power = shininess;
    vec3 light = light_on(position, normal, wrap);
    highlight = highlights;
    return light;
}
