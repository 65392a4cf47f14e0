// stb_easy_font's quads, twice: a shadow, and then the letters.
layout(std430, binding = 0) readonly buffer Corners { vec4 corners[]; };
uniform vec2 size;
uniform vec3 place; // x, y and scale, in pixels
uniform vec3 color;
flat out vec3 ink;

const int ORDER[6] = int[](0, 2, 1, 0, 3, 2);

void main() {
    vec2 corner = corners[gl_VertexID / 6 * 4 + ORDER[gl_VertexID % 6]].xy;
    vec2 at = place.xy + corner * place.z + float(1 - gl_InstanceID) * ceil(place.z / 2.0);
    ink = gl_InstanceID == 0 ? vec3(0.03, 0.05, 0.1) : color;
    gl_Position = vec4((at / size * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
